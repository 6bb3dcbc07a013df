#include "report/export/members.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_t *add(json_t *parent, const char *key, json_t *member) {
    if (key)
        json_object_set_new_nocheck(parent, key, member);
    else
        json_array_append_new(parent, member);
    return member;
}

static json_t *printable_string(const char *text) {
    Pool pool = {0};
    json_t *string = json_string(text_legible(&pool, text, strlen(text)));
    pool_free(&pool);
    return string;
}

json_t *add_object(json_t *parent, const char *key) {
    return add(parent, key, json_object());
}

json_t *add_object_if(json_t *parent, const char *key, bool is_there) {
    json_t *member = add(parent, key, is_there ? json_object() : json_null());
    return is_there ? member : NULL;
}

json_t *add_list(json_t *parent, const char *key) {
    return add(parent, key, json_array());
}

void add_null(json_t *parent, const char *key) {
    add(parent, key, json_null());
}

void add_text(json_t *parent, const char *key, const char *text) {
    add(parent, key, text ? printable_string(text) : json_null());
}

void add_number(json_t *parent, const char *key, double number) {
    const bool is_whole = number == floor(number) && fabs(number) < 0x1p63;
    add(parent, key,
        is_whole           ? json_integer((json_int_t)number)
        : isfinite(number) ? json_real(number)
                           : json_null());
}

void add_count(json_t *parent, const char *key, size_t count) {
    add_number(parent, key, (double)count);
}

void add_flag(json_t *parent, const char *key, bool flag) {
    add(parent, key, json_boolean(flag));
}

void add_names(json_t *parent, const char *key, const Names *names) {
    json_t *list = add_list(parent, key);
    for (size_t i = 0; i < names->count; i++)
        add_text(list, NULL, names->items[i]);
}

void add_values(json_t *parent, const char *key, const Values *values) {
    Pool pool = {0};
    json_t *object = add_object(parent, key);
    for (size_t i = 0; i < values->count; i++) {
        const Value *value = &values->items[i];
        const char *name = text_legible(&pool, value->name, strlen(value->name));
        if (value->word)
            add_text(object, name, value->word);
        else
            add_number(object, name, value->number);
    }
    pool_free(&pool);
}

void add_estimate(json_t *parent, const char *key, Estimate estimate) {
    json_t *object = add_object_if(parent, key, isfinite(estimate.value));
    if (!object)
        return;
    add_number(object, "value", estimate.value);
    add_number(object, "low", estimate.low);
    add_number(object, "high", estimate.high);
}

void members_print(FILE *out, json_t *root) {
    json_dumpf(root, out, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putc('\n', out);
    json_decref(root);
}

const char *members_quote(Pool *pool, const char *text) {
    json_t *string = printable_string(text);
    char *dumped = json_dumps(string, JSON_ENCODE_ANY);
    const char *quoted = pool_copy(pool, dumped);
    free(dumped);
    json_decref(string);
    return quoted;
}
