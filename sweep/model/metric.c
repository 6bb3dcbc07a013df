#include "model/metric.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const Metric metrics[METRIC_COUNT] = {
    [METRIC_TIME] = {"time", "seconds", "time", "Wall-clock time", units_time, 1e-14,
                     offsetof(Sample, seconds), .estimator = ESTIMATOR_MINIMUM},
    [METRIC_MEMORY] = {"memory", "max_rss_bytes", "peak memory",
                       "Peak resident memory of all the target's processes at once", units_bytes, 1e-3,
                       offsetof(Sample, max_rss_bytes), .estimator = ESTIMATOR_PEAK},
    [METRIC_INSTRUCTIONS] = {"instructions", "instructions", "instructions", "Instructions executed",
                             units_count, 1e-3, offsetof(Sample, instructions), .estimator = ESTIMATOR_MEAN,
                             .is_profiled = true},
    [METRIC_PROFILE_COUNT] = {"profile_count", "profile_count", "profiler's counts",
                              "What the profiler counted", units_count, 1e-3, offsetof(Sample, profile_count),
                              .estimator = ESTIMATOR_MEAN, .is_profiled = true, .is_sampled = true},
};

double metric_of_sample(MetricId metric, const Sample *sample) {
    return *(const double *)((const char *)sample + metrics[metric].offset);
}

void metric_set_in_sample(MetricId metric, Sample *sample, double value) {
    *(double *)((char *)sample + metrics[metric].offset) = value;
}

static double estimate_with(const Series *series, double so_far, double value) {
    const Estimator estimator = metrics[series->metric].estimator;
    if (series->count == 0)
        return value;
    if (estimator == ESTIMATOR_MEAN)
        return so_far + (value - so_far) / (double)(series->count + 1);
    return estimator == ESTIMATOR_PEAK ? fmax(so_far, value) : fmin(so_far, value);
}

static void add_bound(Pool *pool, const Series *series, double **bounds, double bound) {
    size_t count = *bounds ? series->count : 0;
    for (size_t i = count; i < series->count; i++)
        *POOL_APPEND(pool, *bounds, count) = series->values[i];
    *POOL_APPEND(pool, *bounds, count) = bound;
}

static void add_value(Pool *pool, Series *series, double value, double unimpeded, double low, double high) {
    if (series->lows || low < value) {
        add_bound(pool, series, &series->lows, low);
        add_bound(pool, series, &series->highs, high);
    }
    series->estimate = estimate_with(series, series->estimate, value);
    series->unimpeded = estimate_with(series, series->unimpeded, unimpeded);
    if (!series->unimpeded_values && unimpeded != value) {
        series->unimpeded_values = pool_alloc(pool, series->count + 1, sizeof(double));
        for (size_t i = 0; i < series->count; i++)
            series->unimpeded_values[i] = series->values[i];
    }
    size_t count = series->count;
    if (series->unimpeded_values)
        *POOL_APPEND(pool, series->unimpeded_values, count) = unimpeded;
    *POOL_APPEND(pool, series->values, series->count) = value;
}

void series_add(Pool *pool, Series *series, double value, double unimpeded) {
    add_value(pool, series, value, unimpeded, unimpeded, value);
}

void series_add_time(Pool *pool, Series *series, double value, double unimpeded, double lowest, double high) {
    add_value(pool, series, value, unimpeded, fmin(lowest, high), high);
    if (!series->lowest_values && !(lowest < unimpeded))
        return;
    const double *earlier = series_unimpeded_values(series);
    size_t count = series->lowest_values ? series->count - 1 : 0;
    for (size_t i = count; i + 1 < series->count; i++)
        *POOL_APPEND(pool, series->lowest_values, count) = earlier[i];
    *POOL_APPEND(pool, series->lowest_values, count) = fmin(lowest, unimpeded);
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double series_lowest(const Series *series) {
    if (!series->lowest_values)
        return series->count > 0 ? series->unimpeded : NAN;
    Pool pool = {0};
    double *sorted = pool_alloc(&pool, series->count, sizeof *sorted);
    memcpy(sorted, series->lowest_values, series->count * sizeof *sorted);
    qsort(sorted, series->count, sizeof *sorted, rising);
    const double median = sorted[(series->count - 1) / 2];
    pool_free(&pool);
    return fmin(series->unimpeded, median);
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
