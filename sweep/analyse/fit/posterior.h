/* The accounts of a curve, each with its share of the evidence. */
#ifndef SIMSWEEP_ANALYSE_FIT_POSTERIOR_H
#define SIMSWEEP_ANALYSE_FIT_POSTERIOR_H

#include "analyse/fit/fit.h"
#include "analyse/fit/formula.h"
#include "analyse/fit/ruler.h"

struct FitPosterior {
    Knots knots;
    Formulas formulas;
    Ruler ruler;
};

#endif
