/* Finds where the knots leave any smooth curve: points that were disturbed, and cliffs. */
#ifndef SIMSWEEP_ANALYSE_BREAKS_H
#define SIMSWEEP_ANALYSE_BREAKS_H

#include "analyse/posterior.h"

/* A last point further above the curve than this is a cliff, since interference seldom does as much. */
#define MOST_END_DISTURBANCE 3.0

/* Removes the knots that lie far above their neighbours on both sides, and lists them in the fit. */
void breaks_remove_disturbed(Pool *pool, Knots *knots, Fit *fit);

/* Lists the jumps that the knots after them keep up. */
void breaks_find_cliffs(Pool *pool, Knots *knots, Fit *fit);

/* The knots above the last cliff and, if they are few, those below it, lifted to their level. */
Knots breaks_above_cliffs(const Knots *knots, const Fit *fit);

/* An end has no neighbour beyond it to judge it by. If the knots are likelier with that end off the curve,
 * this removes it, replaces the shapes and gives the factor by which it lay above them. Otherwise it gives 1.
 */
double breaks_drop_end(Knots *knots, bool is_last, Shapes *shapes);

#endif
