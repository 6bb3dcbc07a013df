#include "analyse/fit/curve.h"

#include <math.h>

/* One sample says nothing of its own noise, and two may agree by luck. */
#define FEW_SAMPLES_SPREAD 0.05

CurvePoint curve_point_of(double n, const Series *series) {
    if (metrics[series->metric].estimator != ESTIMATOR_MINIMUM)
        return (CurvePoint){.n = n, .least = series_estimate(series)};
    return (CurvePoint){n, series_estimate(series), series->values, series->count, series->unimpeded_values};
}

bool curve_point_is_usable(const CurvePoint *point) {
    return point->n > 0 && point->least > 0 && isfinite(point->n) && isfinite(point->least);
}

/* The three lowest samples, less their lost time, rising; infinite for those that there are not. */
static void find_lowest(const CurvePoint *point, double lowest[3]) {
    lowest[0] = lowest[1] = lowest[2] = INFINITY;
    for (size_t i = 0; i < point->sample_count; i++) {
        double value = point->unimpeded && point->unimpeded[i] > 0 ? point->unimpeded[i] : point->samples[i];
        for (size_t rank = 0; rank < 3; rank++) {
            const double higher = fmax(lowest[rank], value);
            lowest[rank] = fmin(lowest[rank], value);
            value = higher;
        }
    }
}

double curve_point_unimpeded(const CurvePoint *point) {
    double lowest[3];
    find_lowest(point, lowest);
    return fmin(point->least, lowest[0]);
}

double curve_point_spread(const CurvePoint *point) {
    double lowest[3];
    find_lowest(point, lowest);
    if (point->sample_count < 2)
        return point->sample_count == 1 ? FEW_SAMPLES_SPREAD : 0;
    return point->sample_count == 2 ? fmax(lowest[1] / lowest[0] - 1, FEW_SAMPLES_SPREAD / 2)
                                    : lowest[2] / lowest[0] - 1;
}
