/* The points of a cost curve, and the evidence of noise that each carries. */
#ifndef SIMSWEEP_ANALYSE_FIT_CURVE_H
#define SIMSWEEP_ANALYSE_FIT_CURVE_H

#include "analyse/estimate.h"

typedef struct {
    double n;
    double least;          /* as measured; a point where it is not above zero is passed over */
    const double *samples; /* they show how noisy the minimum is; a point without any is exact */
    size_t sample_count;
    const double *highs; /* optional: each sample less the time that it surely lost to other work */
    double low;          /* optional: what most samples cost, less all the time that they may have lost */
} CurvePoint;

CurvePoint curve_point_of(double n, const Cost *cost);

/* Puts them in order of n. */
void curve_sort(CurvePoint *points, size_t count);

bool curve_point_is_usable(const CurvePoint *point);

/* What a point's samples say, once lost time is taken off. */
typedef struct {
    double cost;  /* as far as the lowest samples bear it out */
    double low;   /* as far below that as they are apart */
    double gap;   /* the log of the second lowest over the lowest; NaN without two */
    double noise; /* of the log of the cost, as a standard deviation */
    double clean; /* the least that lost time and this noise let the cost be, unless both are slight */
} PointEvidence;

PointEvidence curve_point_evidence(const CurvePoint *point);

/* Whether to measure points[index] again: it lost time, its samples disagree, or it stands above the line
 * through its neighbours and has too few samples to show that this repeats. The points are usable, and in
 * order of n. */
bool curve_is_doubtful(const CurvePoint *points, size_t count, size_t index);

/* A cost this many times what the others suggest stands out. */
#define STANDS_OUT 1.15

/* The log-log slope from one point to another. */
double curve_slope(const CurvePoint *from, const CurvePoint *to);

#endif
