#include "model/metric.h"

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
    [METRIC_HEAP] = {"heap", "heap_bytes", "heap", "Bytes held at the heap's peak", units_bytes, 1e-3,
                     offsetof(Sample, heap_bytes), .estimator = ESTIMATOR_MEAN, .is_profiled = true},
};

double metric_of_sample(MetricId metric, const Sample *sample) {
    return *(const double *)((const char *)sample + metrics[metric].offset);
}

void metric_set_in_sample(MetricId metric, Sample *sample, double value) {
    *(double *)((char *)sample + metrics[metric].offset) = value;
}

static void add_bound(Pool *pool, const Series *series, double **bounds, double bound) {
    size_t count = *bounds ? series->count : 0;
    for (size_t i = count; i < series->count; i++)
        *POOL_APPEND(pool, *bounds, count) = series->values[i];
    *POOL_APPEND(pool, *bounds, count) = bound;
}

void series_add_time(Pool *pool, Series *series, BoundedTime time) {
    if (series->lows || time.low < time.measured) {
        add_bound(pool, series, &series->lows, time.low);
        add_bound(pool, series, &series->highs, time.high);
    }
    *POOL_APPEND(pool, series->values, series->count) = time.measured;
}

void series_add(Pool *pool, Series *series, double value) {
    series_add_time(pool, series, (BoundedTime){value, value, value});
}
