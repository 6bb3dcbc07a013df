#include "analyse/fit/curve.h"

#include <math.h>
#include <stdlib.h>

/* One sample says nothing of its own noise, and two may agree by luck. */
#define FEW_SAMPLES_SPREAD 0.05

/* A point is clean up to this noise: a gap of 6%, or 4% of lost time. */
#define CLEAN_NOISE 0.02

CurvePoint curve_point_of(double n, const Series *series) {
    if (metrics[series->metric].estimator != ESTIMATOR_MINIMUM)
        return (CurvePoint){.n = n, .least = series_estimate(series)};
    return (CurvePoint){n, series_estimate(series), series->values, series->count, series->unimpeded_values};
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

/* The three lowest samples, less their lost time, rising; infinite for those that there are not. */
static void find_lowest(const CurvePoint *point, double lowest[3]) {
    lowest[0] = lowest[1] = lowest[2] = INFINITY;
    for (size_t i = 0; i < point->sample_count; i++) {
        const double value =
            point->unimpeded && point->unimpeded[i] > 0 ? point->unimpeded[i] : point->samples[i];
        size_t rank = 3;
        for (; rank > 0 && value < lowest[rank - 1]; rank--)
            if (rank < 3)
                lowest[rank] = lowest[rank - 1];
        if (rank < 3)
            lowest[rank] = value;
    }
}

CostBounds curve_point_bounds(const CurvePoint *point) {
    if (point->sample_count == 0)
        return (CostBounds){point->n, point->least, point->least};
    double lowest[3];
    find_lowest(point, lowest);
    const size_t count = point->sample_count < 3 ? point->sample_count : 3;
    /* Too much may have been taken off one sample, so the others must bear it out. */
    const double high = fmin(point->least, lowest[count - 1]);
    const double spread = fmax(lowest[count - 1] / high, 1 + FEW_SAMPLES_SPREAD * (double)(3 - count) / 2);
    return (CostBounds){point->n, fmin(lowest[0], high / spread), high};
}

double curve_point_gap(const CurvePoint *point) {
    double lowest[3];
    find_lowest(point, lowest);
    return point->sample_count > 1 ? log(lowest[1] / lowest[0]) : NAN;
}

double curve_point_noise(const CurvePoint *point) {
    double lowest[3];
    find_lowest(point, lowest);
    /* A small gap is jitter, which the minimum has little of. A large one may mean that no sample escaped. */
    const double gap = fmax(0, curve_point_gap(point));
    return fmin(1, fmax(0, log(point->least / lowest[0])) / 2 + gap * (0.15 + 3 * gap));
}

double curve_point_clean_cost(const CurvePoint *point) {
    return point->least * exp(-2 * fmax(0, curve_point_noise(point) - CLEAN_NOISE));
}

double curve_slope(const CurvePoint *from, const CurvePoint *to) {
    return log(to->least / from->least) / log(to->n / from->n);
}

bool curve_is_doubtful(const CurvePoint *points, size_t count, size_t index) {
    const CurvePoint *point = &points[index];
    if (curve_point_clean_cost(point) < point->least)
        return true;
    if (count < 3 || point->sample_count == 0 || point->sample_count >= 3)
        return false;
    if (index == 0)
        return point->least > STANDS_OUT * point[1].least;
    const double slope = curve_slope(point - 1, index + 1 < count ? point + 1 : point - 2);
    return point->least > STANDS_OUT * point[-1].least * pow(point->n / point[-1].n, slope);
}
