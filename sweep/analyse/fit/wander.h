/* The second account of a curve: start-up plus a power, where the cost strays a little at each step, now and
 * then jumps, as at a cache, and now and then takes another power, as when a device fills. */
#ifndef SIMSWEEP_ANALYSE_FIT_WANDER_H
#define SIMSWEEP_ANALYSE_FIT_WANDER_H

#include "analyse/fit/candidates.h"

/* Adds a candidate for each power that the curve may have at its top. */
void wander_weigh(const Knots *knots, Candidates *candidates);

#endif
