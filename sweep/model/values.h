/* Named values: the parameters of a point, or what its probes read. */
#ifndef SIMSWEEP_MODEL_VALUES_H
#define SIMSWEEP_MODEL_VALUES_H

#include "base/text.h"

/* Only number and word differ between the points of a sweep. */
typedef struct {
    const char *name;
    const char *word; /* NULL for a number */
    double number;
    size_t line;     /* the config line on which a sweep sets it; 0 if inherited or unknown */
    bool follows_n;  /* its formula depends on n, or its recorded values vary */
    bool is_setting; /* chooses how the work is done, not what it is */
    bool is_helper;  /* only feeds other formulas, so the axis check passes over it */
} Value;

typedef struct {
    Value *items;
    size_t count;
} Values;

/* NULL if there is none. */
const Value *values_find(const Values *values, const char *name);

/* NaN for a word or a missing name. */
double values_number(const Values *values, const char *name);

/* Adds a value, or replaces the one with its name. Its strings must live as long as the pool. */
void values_set(Pool *pool, Values *values, Value value);

/* The word, or the exact number. */
const char *value_text(Pool *pool, const Value *value);

#endif
