/* The local exponent between two measured points, as knobs and grids give it. It is the plain log-log slope,
 * with start-up left in, since only such slopes add up along a path. */
#ifndef SIMSWEEP_ANALYSE_SLOPE_H
#define SIMSWEEP_ANALYSE_SLOPE_H

#include "analyse/estimate.h"

/* Its bounds allow for the noise of both points. It is unknown if either has no cost, or they share an x. */
Estimate slope_between(double from_x, const Point *from, double to_x, const Point *to, Part part);

/* The cost of `to` over that of `from`. If `to` was only ever cut short, just the low bound is known. */
Estimate slope_ratio(const Point *from, const Point *to, Part part);

#endif
