#include "analyse/fit/curve.h"

#include "analyse/stats.h"
#include "analyse/thresholds.h"

#include <stdlib.h>

/* A small gap is jitter, of which the minimum has only this share. */
#define JITTER_IN_MINIMUM 0.15

CurvePoint curve_point_of(double n, const Cost *cost) {
    if (metrics[cost->metric].estimator != ESTIMATOR_MINIMUM)
        return (CurvePoint){.n = n, .least = cost->value};
    Pool pool = {0};
    double *lows = pool_alloc(&pool, cost->count, sizeof *lows);
    for (size_t i = 0; i < cost->count; i++)
        lows[i] = cost->lows[i];
    const double low =
        cost->count > 0 ? fmin(cost->high, stats_select(lows, cost->count, (cost->count - 1) / 2)) : 0;
    pool_free(&pool);
    return (CurvePoint){n, cost->value, cost->values, cost->count, cost->highs, low};
}

static int by_n(const void *a, const void *b) {
    const double difference = ((const CurvePoint *)a)->n - ((const CurvePoint *)b)->n;
    return (difference > 0) - (difference < 0);
}

void curve_sort(CurvePoint *points, size_t count) {
    qsort(points, count, sizeof *points, by_n);
}

bool curve_point_is_usable(const CurvePoint *point) {
    return point->n > 0 && point->least > 0 && isfinite(point->n) && isfinite(point->least);
}

/* The lowest samples, less their lost time, rising. Gives how many there are. */
static size_t find_lowest(const CurvePoint *point, double lowest[FEWEST_TELLING]) {
    size_t count = 0;
    for (size_t i = 0; i < point->sample_count; i++) {
        double value = point->highs && point->highs[i] > 0 ? point->highs[i] : point->samples[i];
        if (count == FEWEST_TELLING && value >= lowest[count - 1])
            continue;
        for (size_t rank = 0; rank < count; rank++) {
            const double higher = fmax(value, lowest[rank]);
            lowest[rank] = fmin(value, lowest[rank]);
            value = higher;
        }
        if (count < FEWEST_TELLING)
            lowest[count++] = value;
    }
    return count;
}

PointEvidence curve_point_evidence(const CurvePoint *point) {
    double lowest[FEWEST_TELLING];
    const size_t count = find_lowest(point, lowest);
    if (count == 0)
        return (PointEvidence){point->least, point->least, NAN, 0, point->least};
    /* Too much may have been taken off one sample, so the others must bear it out. */
    const double cost = fmin(point->least, lowest[count - 1]);
    /* One sample says nothing of its own noise, and two may agree by luck. */
    const double spread =
        fmax(lowest[count - 1] / cost, 1 + UNMEASURED_MARGIN * (double)(FEWEST_TELLING - count) / 2);
    const double gap = count > 1 ? log(lowest[1] / lowest[0]) : NAN;
    /* A large gap may mean that no sample escaped. */
    const double apart = fmax(0, gap);
    const double noise =
        fmin(1, fmax(0, log(cost / lowest[0])) / 2 + apart * (JITTER_IN_MINIMUM + SURE_ERRORS * apart));
    const double clean = fmin(cost * exp(-2 * fmax(0, noise - log(SAME_WITHIN))),
                              point->low > 0 ? (1 + UNMEASURED_MARGIN) * point->low : INFINITY);
    return (PointEvidence){cost, fmin(lowest[0], cost / spread), gap, noise, clean};
}

double curve_slope(const CurvePoint *from, const CurvePoint *to) {
    return log(to->least / from->least) / log(to->n / from->n);
}

bool curve_is_doubtful(const CurvePoint *points, size_t count, size_t index) {
    const CurvePoint *point = &points[index];
    const PointEvidence evidence = curve_point_evidence(point);
    if (evidence.clean < evidence.cost || point->least > (1 + UNMEASURED_MARGIN) * evidence.cost)
        return true;
    if (count < FEWEST_TELLING || point->sample_count == 0 || point->sample_count >= FEWEST_TELLING)
        return false;
    if (index == 0)
        return point->least > STANDS_OUT * point[1].least;
    const double slope = curve_slope(point - 1, index + 1 < count ? point + 1 : point - 2);
    return point->least > STANDS_OUT * point[-1].least * pow(point->n / point[-1].n, slope);
}
