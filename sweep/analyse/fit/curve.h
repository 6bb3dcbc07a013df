/* The points of a cost curve, and the evidence of noise that each carries. */
#ifndef SIMSWEEP_ANALYSE_FIT_CURVE_H
#define SIMSWEEP_ANALYSE_FIT_CURVE_H

#include "model/metric.h"

typedef struct {
    double n;
    double least;          /* the minimum; a point where it is not above zero is passed over */
    const double *samples; /* they show how noisy the minimum is; a point without any is exact */
    size_t sample_count;
    const double *unimpeded; /* optional: each sample less the time that it lost to other work */
} CurvePoint;

CurvePoint curve_point_of(double n, const Series *series);

bool curve_point_is_usable(const CurvePoint *point);

/* The minimum once lost time is taken off. */
double curve_point_unimpeded(const CurvePoint *point);

/* How far that may still lie above the true cost, as a share of it: as far as the lowest samples disagree. */
double curve_point_spread(const CurvePoint *point);

#endif
