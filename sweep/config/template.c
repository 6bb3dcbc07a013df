#include "config/template.h"

#include <ctype.h>
#include <string.h>

static const char *name_at(Pool *pool, const char *text, size_t at) {
    if (text[at] != '{' || (at > 0 && text[at - 1] == '$'))
        return NULL;
    const size_t length = text_identifier_length(text + at + 1);
    return length > 0 && text[at + 1 + length] == '}' ? pool_copy_n(pool, text + at + 1, length) : NULL;
}

void template_add_names(Pool *pool, const char *text, Names *names) {
    for (size_t at = 0; text && text[at] && names->count <= TEMPLATE_MAX_NAMES; at++) {
        const char *name = name_at(pool, text, at);
        if (name)
            names_add(pool, names, name);
    }
}

const char *template_value_at(Pool *pool, const char *text, size_t at, const Values *values, size_t *length) {
    const char *name = name_at(pool, text, at);
    const Value *value = name ? values_find(values, name) : NULL;
    if (!value)
        return NULL;
    *length = strlen(name) + 2;
    return value_text(pool, value);
}

static const char *fill(Pool *pool, const char *text, const Values *values, bool is_pattern) {
    Text filled = {0};
    for (size_t at = 0, length = 1; text[at]; at += length) {
        length = 1;
        const char *value = template_value_at(pool, text, at, values, &length);
        if (!value)
            text_append_char(pool, &filled, text[at]);
        /* "size 1" must not be found in "size 10"; but the user may be adding digits, or a count in braces.
         */
        const bool is_number = is_pattern && value && isdigit((unsigned char)*value) &&
                               !(text[at + length] && strchr("0123456789}", text[at + length])) &&
                               !(at > 0 && strchr("0123456789{", text[at - 1]));
        text_append(pool, &filled, is_number ? "(?<!\\d)" : "");
        for (; value && *value; value++) {
            if (is_pattern && (ispunct((unsigned char)*value) || *value == ' '))
                text_append_char(pool, &filled, '\\');
            text_append_char(pool, &filled, *value);
        }
        text_append(pool, &filled, is_number ? "(?!\\d)" : "");
    }
    return text_string(&filled);
}

const char *template_fill(Pool *pool, const char *text, const Values *values) {
    return fill(pool, text, values, false);
}

const char *template_fill_pattern(Pool *pool, const char *text, const Values *values) {
    return fill(pool, text, values, true);
}
