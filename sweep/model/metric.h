/* What can be measured of a run. Storing, fitting, claiming and reporting a metric all follow from its row.
 */
#ifndef SIMSWEEP_MODEL_METRIC_H
#define SIMSWEEP_MODEL_METRIC_H

#include "base/units.h"
#include "model/sample.h"

typedef enum {
    METRIC_TIME,
    METRIC_MEMORY,
    METRIC_INSTRUCTIONS,
    METRIC_PROFILE_COUNT,
    METRIC_HEAP,
    METRIC_COUNT
} MetricId;

/* How a point's samples become one figure. */
typedef enum { ESTIMATOR_MINIMUM, ESTIMATOR_PEAK, ESTIMATOR_MEAN } Estimator;

typedef struct {
    const char *name;  /* of its claim in [budget], its picture and its fit in JSON */
    const char *key;   /* of its values in samples.csv and JSON, which carries the unit */
    const char *title; /* for an axis */
    const char *meaning;
    Label (*label)(double value);
    double smallest; /* the least value that its labels show well */
    size_t offset;   /* of its value in a Sample */
    Estimator estimator;
    bool is_profiled; /* it is counted by function, in runs of its own that are not timed */
    bool is_sampled;  /* its counts come at random */
} Metric;

extern const Metric metrics[METRIC_COUNT];

/* One metric of one part of a point: its successful samples, in the order taken. point_cost reads it. */
typedef struct {
    MetricId metric;
    double *values;
    double *lows; /* each one's bounds; both are NULL while no sample has lost any time */
    double *highs;
    size_t count;
} Series;

/* NaN if the sample does not have it. */
double metric_of_sample(MetricId metric, const Sample *sample);
void metric_set_in_sample(MetricId metric, Sample *sample, double value);

void series_add(Pool *pool, Series *series, double value);
void series_add_time(Pool *pool, Series *series, BoundedTime time);

#endif
