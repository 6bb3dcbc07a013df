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

/* Puts them in order of n. */
void curve_sort(CurvePoint *points, size_t count);

bool curve_point_is_usable(const CurvePoint *point);

/* Where the true cost lies once lost time is taken off, as far as the lowest samples agree on it. */
typedef struct {
    double n;
    double low;
    double high;
} CostBounds;

CostBounds curve_point_bounds(const CurvePoint *point);

/* The log of the second lowest sample over the lowest, once lost time is taken off; NaN without two. */
double curve_point_gap(const CurvePoint *point);

/* The error of the log of the minimum that the point's own lost time and gap show, as a standard deviation.
 */
double curve_point_noise(const CurvePoint *point);

/* The least that this evidence lets the true cost be. It is the minimum itself if the point is clean. */
double curve_point_clean_cost(const CurvePoint *point);

/* Whether to measure points[index] again: it is not clean, or it stands above the line through its neighbours
 * and has too few samples to show that this repeats. The points are usable, and in order of n. */
bool curve_is_doubtful(const CurvePoint *points, size_t count, size_t index);

/* A cost this many times what the others suggest stands out. */
#define STANDS_OUT 1.15

/* The log-log slope from one point to another. */
double curve_slope(const CurvePoint *from, const CurvePoint *to);

#endif
