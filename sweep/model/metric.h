/* What can be measured of a run. Storing, fitting, claiming and reporting a metric all follow from its row.
 */
#ifndef SIMSWEEP_MODEL_METRIC_H
#define SIMSWEEP_MODEL_METRIC_H

#include "base/units.h"
#include "model/sample.h"

typedef enum { METRIC_TIME, METRIC_MEMORY, METRIC_INSTRUCTIONS, METRIC_PROFILE_COUNT, METRIC_COUNT } MetricId;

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

/* One metric of one part of a point: its successful samples, in the order taken. */
typedef struct {
    MetricId metric;
    double *values;
    double *unimpeded_values; /* each less the time that it lost; NULL while none has lost any */
    size_t count;
    double estimate;       /* by the metric's estimator; meaningful once count > 0 */
    double unimpeded;      /* the same, once each sample's lost time is taken off */
    double *lowest_values; /* each if a part bore all of the loss, and not only its share; NULL if no lower */
    double *lows; /* the bounds of each value with no time lost; both are NULL while none has lost any */
    double *highs;
} Series;

/* Each value less the time that it lost, if any did. */
static inline const double *series_unimpeded_values(const Series *series) {
    return series->unimpeded_values ? series->unimpeded_values : series->values;
}

/* NaN if the sample does not have it. */
double metric_of_sample(MetricId metric, const Sample *sample);
void metric_set_in_sample(MetricId metric, Sample *sample, double value);

void series_add(Pool *pool, Series *series, double value, double unimpeded);

void series_add_time(Pool *pool, Series *series, double value, double unimpeded, double lowest, double high);

/* Each is NaN for an empty series. */
double series_estimate(const Series *series);
double series_mean(const Series *series);

/* The cost that most runs show, wherever in them the loss fell, if that is below `unimpeded`. A run that lost
 * much outside the part shows little, and must not outweigh those that show more. */
double series_lowest(const Series *series);

#endif
