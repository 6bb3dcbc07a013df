#include "store/fields.h"

#include "base/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *fields_write_number(double number) {
    if (!isfinite(number))
        return json_null();
    const bool is_whole = number == floor(number) && fabs(number) <= LARGEST_SCALE;
    return is_whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *fields_write_text(const char *text) {
    json_t *json = text ? json_string(text) : json_null();
    if (json || !text)
        return json;
    Pool scratch = {0};
    const size_t length = strlen(text);
    char *hex = pool_alloc(&scratch, 2 * length + 1, 1);
    for (size_t i = 0; i < length; i++)
        snprintf(hex + 2 * i, 3, "%02x", (unsigned char)text[i]);
    json = json_pack("{ssss}", "text", text_legible(&scratch, text, length), "hex", hex);
    pool_free(&scratch);
    return json;
}

const char *fields_read_text(Pool *pool, const json_t *json) {
    if (json_is_string(json))
        return pool_copy(pool, json_string_value(json));
    const char *hex = json_string_value(json_object_get(json, "hex"));
    if (!hex || strlen(hex) % 2 != 0 || hex[strspn(hex, "0123456789abcdef")])
        return NULL;
    char *text = pool_alloc(pool, strlen(hex) / 2 + 1, 1);
    for (size_t i = 0; hex[2 * i]; i++)
        text[i] = (char)strtol((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    return text;
}

static json_t *write_names(const Names *names) {
    json_t *array = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(array, fields_write_text(names->items[i]));
    return array;
}

static json_t *write_member(FieldType type, const void *member) {
    switch (type) {
    case FIELD_NUMBER:
        return fields_write_number(*(const double *)member);
    case FIELD_COUNT:
        return json_integer((json_int_t) * (const size_t *)member);
    case FIELD_FLAG:
        return json_boolean(*(const bool *)member);
    case FIELD_NAMES:
        return write_names(member);
    default:
        return fields_write_text(*(const char *const *)member);
    }
}

json_t *fields_write(const ManifestField *fields, const void *record) {
    json_t *object = json_object();
    for (const ManifestField *field = fields; field->key; field++)
        json_object_set_new(object, field->key,
                            write_member(field->type, (const char *)record + field->offset));
    return object;
}

static bool read_names(Pool *pool, const json_t *array, Names *names) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *name = fields_read_text(pool, json_array_get(array, i));
        if (!name)
            return false;
        names_append(pool, names, name);
    }
    return json_is_array(array);
}

static bool read_member(Pool *pool, const json_t *json, FieldType type, void *member) {
    switch (type) {
    case FIELD_NUMBER:
        *(double *)member = json_number_value(json);
        return json_is_number(json);
    case FIELD_COUNT:
        *(size_t *)member = (size_t)json_integer_value(json);
        return json_is_integer(json) && json_integer_value(json) >= 0;
    case FIELD_FLAG:
        *(bool *)member = json_is_true(json);
        return json_is_boolean(json);
    case FIELD_NAMES:
        return read_names(pool, json, member);
    default:
        *(const char **)member = fields_read_text(pool, json);
        return *(const char **)member != NULL;
    }
}

bool fields_read(Pool *pool, const json_t *object, const ManifestField *fields, void *record, Error *error) {
    static const char *const expected[] = {
        [FIELD_TEXT] = "text",     [FIELD_NAME] = "text",          [FIELD_NUMBER] = "a number",
        [FIELD_COUNT] = "a count", [FIELD_FLAG] = "true or false", [FIELD_NAMES] = "a list of texts"};
    if (object && !json_is_object(object))
        return fail_input(error, "expected an object with '%s'", fields->key);
    for (const ManifestField *field = fields; field->key; field++) {
        const json_t *json = json_object_get(object, field->key);
        if ((!json || json_is_null(json)) && field->type != FIELD_NAME)
            continue;
        if (!read_member(pool, json, field->type, (char *)record + field->offset))
            return fail_input(error, "expected %s for '%s'", expected[field->type], field->key);
    }
    return true;
}
