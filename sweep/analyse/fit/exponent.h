/* A curve's one exponent: how fast it grows at the top of its range, with start-up taken out. */
#ifndef SIMSWEEP_ANALYSE_FIT_EXPONENT_H
#define SIMSWEEP_ANALYSE_FIT_EXPONENT_H

#include "analyse/fit/posterior.h"

/* The value is what the accounts say together. The bounds also hold all that the points alone allow, so that
 * no verdict rests on a formula. */
Estimate exponent_of(const FitPosterior *posterior);

/* The steepest power that the top of the range hints at, whether or not it has lasted. */
double exponent_hinted(const FitPosterior *posterior);

/* Whether the cost at the top is clearly more than at the bottom. */
bool exponent_shows_growth(const Knots *knots);

/* The log-log slope between two knots, start-up and all, from the least to the most that they allow. */
Estimate exponent_plain(const Knot *from, const Knot *to);

/* The same with the start-up that the first knots show taken out, which is never negative. Growth that had
 * not shown by `from` may be of any power, from that slope up. */
Estimate exponent_step(const Knots *knots, const Knot *from, const Knot *to);

#endif
