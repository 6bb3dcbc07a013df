/* Arithmetic over named numbers: + - * / % ^, brackets, 10k, pi, and the functions in formula.c. */
#ifndef SIMSWEEP_CONFIG_FORMULA_H
#define SIMSWEEP_CONFIG_FORMULA_H

#include "base/error.h"
#include "base/text.h"

enum { FORMULA_MAX_DEPTH = 64, FORMULA_MAX_STEPS = 1000 };

typedef struct FormulaStep FormulaStep;

typedef struct {
    Names variables; /* in order of first use */
    FormulaStep *steps;
    size_t step_count;
} Formula;

/* The error gives the column. Any name that is not a function is a variable, pi included. */
bool formula_parse(Pool *pool, const char *text, Formula *formula, Error *error);

/* values[i] belongs to variables.items[i]. The result may be infinite or NaN. */
double formula_evaluate(const Formula *formula, const double *values);

#endif
