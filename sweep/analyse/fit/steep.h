/* Cost that grows faster than any power that the fit has, such as 2^n or n!. */
#ifndef SIMSWEEP_ANALYSE_FIT_STEEP_H
#define SIMSWEEP_ANALYSE_FIT_STEEP_H

#include "analyse/fit/fit.h"
#include "analyse/fit/knots.h"

/* Whether the top of the knots outruns the curves that gave `usual`, their ordinary fit. */
bool steep_outruns(const Knots *knots, const Fit *usual);

/* A fit without a formula, which goes by the slope at the top. Only for knots that outrun. */
Fit steep_fit(Pool *pool, const Knots *knots);

/* Outside the range of such a fit's knots. */
Estimate steep_predict(const Knots *knots, double n);

#endif
