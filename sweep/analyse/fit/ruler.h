/* The second account of a curve: no formula holds, since the cost steps up at a cache or takes a new power as
 * a device fills. Then the best guide is a ruler, laid along the last doubling of n. */
#ifndef SIMSWEEP_ANALYSE_FIT_RULER_H
#define SIMSWEEP_ANALYSE_FIT_RULER_H

#include "analyse/fit/knots.h"

typedef struct {
    double stray;  /* how far its slope has typically been out */
    double weight; /* the log of the evidence, until the fit makes it a share */
} Ruler;

/* By how well a ruler would have foretold each knot from those before it. */
Ruler ruler_weigh(const Knots *knots);

/* Within the range it follows the knots. */
double ruler_cost(const Knots *knots, double n);

/* The steepest slope that two steps lead up to: their trend goes on, and any cost may turn linear. More than
 * that has been seen only once, and may be a jump. `earlier` may be NaN; if `before` is, nothing is known. */
double ruler_foreseen(double before, double earlier);

#endif
