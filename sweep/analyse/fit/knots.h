/* The points that a fit works on: few enough to be quick, each with the noise of its minimum. */
#ifndef SIMSWEEP_ANALYSE_FIT_KNOTS_H
#define SIMSWEEP_ANALYSE_FIT_KNOTS_H

#include "analyse/fit/curve.h"

enum { MOST_KNOTS = 32 };

typedef struct {
    double n;
    double measured; /* lost time and all */
    PointEvidence own;
    double noise;     /* its own, and the jitter of them all */
    double suggested; /* by its neighbours */
    double level;     /* from clean to cost: as near to the suggestion as that lets it come */
    double floor;     /* the least cost from this size on, given the clean points up to it */
} Knot;

typedef struct {
    Knot items[MOST_KNOTS];
    size_t count;
    bool is_noise_measured; /* otherwise it is a guess */
} Knots;

/* There are at least three points, all usable. Too many are thinned evenly in log n, keeping both ends. */
Knots knots_choose(const CurvePoint *points, size_t count);

static inline const Knot *knots_top(const Knots *knots) {
    return &knots->items[knots->count - 1];
}

/* The last knot at n or below it, or else the first. */
const Knot *knots_below(const Knots *knots, double n);

/* The last knot at about half this one's size or less, or else the first. */
const Knot *knots_halved(const Knots *knots, const Knot *knot);

/* The log-log slope between two levels; NaN from a knot to itself. */
double knots_slope(const Knot *from, const Knot *to);

/* The level at n on the log-log line through two knots. */
double knots_join(const Knot *from, const Knot *to, double n);

#endif
