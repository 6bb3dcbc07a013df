/* The first account of a curve: one formula holds at every size, and only noise takes the knots off it. */
#ifndef SIMSWEEP_ANALYSE_FIT_FORMULA_H
#define SIMSWEEP_ANALYSE_FIT_FORMULA_H

#include "analyse/fit/knots.h"

/* With x = n / (the largest n): constant + linear * x + leading * x^power, the last times log(n) over its
 * value at the largest n if has_log. */
typedef struct {
    double constant;
    double linear;
    double leading;
    double power;
    bool has_log;
    double power_error; /* as a standard deviation; 0 for one of the usual powers */
    double weight;      /* the log of the evidence, until the fit makes it a share */
} Formula;

typedef struct {
    Formula *items;
    size_t count;
} Formulas;

/* For each choice of lower terms, the best formula with each usual power and with any other. */
Formulas formulas_weigh(Pool *pool, const Knots *knots);

double formula_cost(const Formula *formula, double top_n, double n);

#endif
