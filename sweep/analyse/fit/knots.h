/* The points that a fit works on: few enough to be quick, each with the noise of its minimum. */
#ifndef SIMSWEEP_ANALYSE_FIT_KNOTS_H
#define SIMSWEEP_ANALYSE_FIT_KNOTS_H

#include "analyse/fit/curve.h"

enum { MOST_KNOTS = 32 };

typedef struct {
    double n;
    double cost;
    double noise; /* of the log of the cost, as a standard deviation */
    double clean; /* the least that the evidence lets the cost be */
    double level; /* from clean to cost: as near as that lets it come to what the other knots suggest */
    double floor; /* the least cost from this size on, given the clean points up to it */
} Knot;

typedef struct {
    Knot items[MOST_KNOTS];
    size_t count;
    bool is_noise_measured; /* otherwise it is a guess */
} Knots;

/* The points are all usable. Too many are thinned evenly in log n, keeping both ends. Each level is the cost.
 */
Knots knots_choose(const CurvePoint *points, size_t count);

/* Lowers the levels of knots that are not clean: the last towards `top_cost`, the rest towards their
 * neighbours. */
void knots_level(Knots *knots, double top_cost);

static inline const Knot *knots_top(const Knots *knots) {
    return &knots->items[knots->count - 1];
}

/* The last knot at n or below it, or else the first. */
const Knot *knots_below(const Knots *knots, double n);

/* The log-log slope between two levels, once start-up is taken off both. */
double knots_slope(const Knot *from, const Knot *to, double start_up);

/* The level at n on the log-log line through two knots. */
double knots_join(const Knot *from, const Knot *to, double n);

#endif
