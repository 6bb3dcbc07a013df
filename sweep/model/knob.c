#include "model/knob.h"

#include <math.h>
#include <string.h>
#include <strings.h>

Value point_value(const Point *point, const char *name) {
    if (text_equal(name, "n"))
        return (Value){.name = name, .number = point->nominal_n, .follows_n = true};
    const Value *value = values_find(&point->parameters, name);
    return value ? *value : (Value){.name = name, .number = NAN};
}

bool value_is_seed(const Value *value) {
    const char *last_word = strrchr(value->name, '_');
    return strcasecmp(last_word ? last_word + 1 : value->name, SEED) == 0;
}
