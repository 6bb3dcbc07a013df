#include "model/metric.h"

#include <math.h>

const Metric metrics[METRIC_COUNT] = {
    [METRIC_TIME] = {"time", "seconds", "time", "Wall-clock time", ESTIMATOR_MINIMUM, units_time, 1e-14,
                     offsetof(Sample, seconds)},
    [METRIC_MEMORY] = {"memory", "max_rss_bytes", "peak memory",
                       "Peak resident memory of the target's process", ESTIMATOR_PEAK, units_bytes, 1e-3,
                       offsetof(Sample, max_rss_bytes)},
};

double metric_of_sample(MetricId metric, const Sample *sample) {
    return *(const double *)((const char *)sample + metrics[metric].offset);
}

void series_add(Pool *pool, Series *series, double value, double unimpeded) {
    double (*const better)(double, double) =
        metrics[series->metric].estimator == ESTIMATOR_PEAK ? fmax : fmin;
    const bool is_first = series->count == 0;
    series->estimate = is_first ? value : better(series->estimate, value);
    series->unimpeded = is_first ? unimpeded : better(series->unimpeded, unimpeded);
    size_t count = series->count;
    *POOL_APPEND(pool, series->unimpeded_values, count) = unimpeded;
    *POOL_APPEND(pool, series->values, series->count) = value;
}

double series_estimate(const Series *series) {
    return series->count > 0 ? series->estimate : NAN;
}

double series_mean(const Series *series) {
    if (series->count == 0)
        return NAN;
    /* Summing the excess keeps the mean of equal samples exactly equal to them. */
    double excess = 0;
    for (size_t i = 0; i < series->count; i++)
        excess += series->values[i] - series->estimate;
    return series->estimate + excess / (double)series->count;
}
