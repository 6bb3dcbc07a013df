/* Finds where the knots leave any smooth curve: points that were disturbed, and cliffs. */
#ifndef SIMSWEEP_ANALYSE_FIT_BREAKS_H
#define SIMSWEEP_ANALYSE_FIT_BREAKS_H

#include "analyse/fit/posterior.h"

/* A last point further above the curve than this is a cliff, since interference seldom does as much. */
#define MOST_END_DISTURBANCE 3.0

/* Lists the cliffs and the disturbed points in the fit, and removes the disturbed ones from the knots. Each
 * step that rises oddly gets the likeliest account: noise, one or two disturbed points, or a cliff. */
void breaks_find(Pool *pool, Knots *knots, Fit *fit);

/* The knots above the last cliff and, if they are few, those below it, lifted to their level. */
Knots breaks_above_cliffs(const Knots *knots, const Fit *fit);

/* An end has no neighbour beyond it to judge it by. If the knots are likelier with that end off the curve,
 * this removes it, replaces the shapes and gives the factor by which it lay above them. Otherwise it gives 1.
 */
double breaks_drop_end(Knots *knots, bool is_last, Shapes *shapes);

#endif
