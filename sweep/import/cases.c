#include "import/cases.h"

#include "base/index.h"

#include <math.h>
#include <string.h>

void cases_add(Pool *pool, Cases *cases, Case *item) {
    *POOL_APPEND(pool, cases->items, cases->count) = item;
}

Families cases_by_name(Pool *pool, const Cases *cases) {
    Families families = {0};
    Index index = {0};
    for (size_t i = 0; i < cases->count; i++) {
        const char *name = cases->items[i]->name;
        const size_t position = index_find_or_add(&index, name, strlen(name), families.count);
        if (position >= families.count)
            (void)POOL_APPEND(pool, families.items, families.count);
        cases_add(pool, &families.items[position], cases->items[i]);
    }
    index_free(&index);
    return families;
}

bool cases_differ(const Cases *cases) {
    for (size_t i = 1; i < cases->count; i++)
        if (cases->items[i]->arguments_id != cases->items[0]->arguments_id)
            return true;
    return false;
}

Field *fields_find(const Fields *fields, const char *name, size_t hint) {
    if (hint < fields->count && strcmp(fields->items[hint].name, name) == 0)
        return &fields->items[hint];
    for (size_t i = 0; i < fields->count; i++)
        if (strcmp(fields->items[i].name, name) == 0)
            return &fields->items[i];
    return NULL;
}

bool field_is_missing(const Field *field) {
    return !field->text && isnan(field->number);
}

bool fields_equal(const Field *a, const Field *b) {
    if (!a || !b)
        return a == b;
    return isnan(a->number) ? text_equal(a->text, b->text) : a->number == b->number;
}
