#include "model/values.h"

#include "base/units.h"

#include <math.h>

const Value *values_find(const Values *values, const char *name) {
    for (size_t i = 0; i < values->count; i++)
        if (text_equal(values->items[i].name, name))
            return &values->items[i];
    return NULL;
}

double values_number(const Values *values, const char *name) {
    const Value *value = values_find(values, name);
    return value && !value->word ? value->number : NAN;
}

void values_set(Pool *pool, Values *values, Value value) {
    const Value *existing = values_find(values, value.name);
    if (existing)
        values->items[existing - values->items] = value;
    else
        *POOL_APPEND(pool, values->items, values->count) = value;
}

const char *value_text(Pool *pool, const Value *value) {
    return value->word ? value->word : pool_copy(pool, units_exact(value->number).text);
}
