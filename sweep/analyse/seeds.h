/* Which of a point's seeds is to run next, and on which two points are compared. */
#ifndef SIMSWEEP_ANALYSE_SEEDS_H
#define SIMSWEEP_ANALYSE_SEEDS_H

#include "analyse/estimate.h"

/* Whether one of its seeds has yet to be tried. */
bool seeds_are_missing(const Point *point);

/* The same, unless a seed that never finished already makes it as bad as can be seen. */
bool seeds_are_due(const Point *point);

/* How often it has been run, where running each seed once counts as once. */
size_t point_repetitions(const Point *point);

/* NULL without seeds. The rival, which may be NULL, is the point with which it takes turns. */
const char *seeds_next(const Point *point, const Point *rival);

/* What of `point` is like for like with the other: the seed that both have and either finds costliest. It is
 * the whole point if they share none, or go by the mean. */
const Point *seeds_paired(const Point *point, const Point *other);

/* Whether they have no seed in common, or go by the means of different seeds. */
bool seeds_differ(const Point *a, const Point *b);

#endif
