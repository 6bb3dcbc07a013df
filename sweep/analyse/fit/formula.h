/* The first account of a curve: one formula holds at every size, and only noise takes the knots off it. */
#ifndef SIMSWEEP_ANALYSE_FIT_FORMULA_H
#define SIMSWEEP_ANALYSE_FIT_FORMULA_H

#include "analyse/fit/candidates.h"

/* Adds the formulas that fit, and gives the one to show: the likeliest choice of terms. */
Candidate formula_weigh(const Knots *knots, Candidates *candidates);

#endif
