/* The points that a fit works on: few enough to be quick, each with the noise of its minimum. */
#ifndef SIMSWEEP_ANALYSE_FIT_KNOTS_H
#define SIMSWEEP_ANALYSE_FIT_KNOTS_H

#include "analyse/fit/fit.h"

enum { MOST_KNOTS = 32 };

typedef struct {
    double n;
    double cost;
    double noise;        /* how far above the truth the minimum is expected to lie, as a share of it */
    double irregularity; /* how far above it, in log cost, lie the points that it stands for */
} Knot;

typedef struct {
    Knot items[MOST_KNOTS];
    size_t count;
    bool is_noise_measured; /* there were samples enough; otherwise it is a guess */
} Knots;

/* Of too many points, the lowest in each stretch of log n is kept. */
Knots knots_choose(const CurvePoint *points, size_t count);

void knots_remove(Knots *knots, size_t first, size_t count);

/* The logs of the ratios of n and of cost from one knot to another. */
double knots_run(const Knots *knots, size_t from, size_t to);
double knots_rise(const Knots *knots, size_t from, size_t to);

double knots_typical_noise(const Knots *knots);

#endif
