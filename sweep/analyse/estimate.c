#include "analyse/estimate.h"

const char *const basis_names[BASIS_COUNT] = {"measured", "interpolated", "extrapolated", "cut_short", NULL};

const char *const verdict_names[VERDICT_COUNT] = {NULL,   "under",  "variance", "inconclusive",
                                                  "over", "failed", "skipped"};

Part part_named(const Plan *plan, const Sweep *sweep, const char *name) {
    return (Part){text_equal(name, plan->clock) ? PART_WHOLE : PART_SYSTEM, names_find(&sweep->systems, name),
                  names_have(&plan->cpu_timers, name)};
}

static const Series *series_of(const Point *point, Part part) {
    if (part.kind == PART_METRIC)
        return point_whole(point, (MetricId)part.index);
    if (part.kind == PART_SYSTEM)
        return point_system(point, part.index);
    return part.kind == PART_WORST_TICK ? &point->worst_ticks : &point->total;
}

/* A running mean, so that the mean of equal samples is exactly equal to them. */
static double estimate_by(Estimator estimator, const double *values, size_t count) {
    double estimate = count > 0 ? values[0] : NAN;
    for (size_t i = 1; i < count; i++) {
        if (estimator == ESTIMATOR_MEAN)
            estimate += (values[i] - estimate) / (double)(i + 1);
        else
            estimate = estimator == ESTIMATOR_PEAK ? fmax(estimate, values[i]) : fmin(estimate, values[i]);
    }
    return estimate;
}

/* Of a point without seeds, or of one seed. */
static Cost own_cost(const Point *point, Part part) {
    const Series *all = series_of(point, part);
    const bool is_whole = all == &point->total;
    const Series *stand_in = point->stand_in ? series_of(point->stand_in, is_whole ? THE_WHOLE : part) : all;
    const Series *series = stand_in->count > 0 ? stand_in : all;
    const Estimator estimator = metrics[series->metric].estimator;
    const bool has_lost = series->lows && !part.is_cpu_time;
    Cost cost = {.basis = series->count > 0 ? BASIS_MEASURED : BASIS_NONE,
                 .metric = series->metric,
                 .count = series->count,
                 .values = series->values,
                 .lows = has_lost ? series->lows : series->values,
                 .highs = has_lost ? series->highs : series->values};
    cost.value = estimate_by(estimator, cost.values, cost.count);
    cost.low = has_lost ? estimate_by(estimator, cost.lows, cost.count) : cost.value;
    cost.high = has_lost ? estimate_by(estimator, cost.highs, cost.count) : cost.value;
    cost.mean = estimate_by(ESTIMATOR_MEAN, cost.values, cost.count);
    if (!is_whole)
        return cost;
    if (!isnan(point->stated_mean_s))
        cost.mean = point->stated_mean_s;
    if (cost.count == 0 && point->cut_count > 0) {
        cost.basis = BASIS_CUT_SHORT;
        cost.low = point->cut_low_s;
        cost.high = INFINITY;
    }
    return cost;
}

const Point *point_worst_seed(const Point *point, Part part) {
    const Point *worst = point;
    double worst_cost = -INFINITY;
    for (size_t i = 0; i < point->seed_count; i++) {
        const double cost = own_cost(&point->by_seed[i], part).high;
        if (cost > worst_cost) {
            worst = &point->by_seed[i];
            worst_cost = cost;
        }
    }
    return worst;
}

Cost point_mean_of_seeds(const Point *point, Part part) {
    Cost mean = own_cost(point, part);
    Cost sum = {0};
    for (size_t i = 0; i < point->seed_count; i++) {
        const Cost own = own_cost(&point->by_seed[i], part);
        if (own.basis == BASIS_NONE)
            continue;
        sum = (Cost){.value = sum.value + own.value,
                     sum.low + own.low,
                     sum.high + own.high,
                     sum.mean + own.mean,
                     .count = sum.count + 1};
        if (own.basis == BASIS_CUT_SHORT)
            mean = own;
    }
    if (sum.count == 0)
        return mean;
    mean.value = sum.value / (double)sum.count;
    mean.low = sum.low / fmax((double)sum.count, mean.count == 0 ? (double)point->seeds.names.count : 0);
    mean.high = sum.high / (double)sum.count;
    mean.mean = sum.mean / (double)sum.count;
    return mean;
}

Cost point_cost(const Point *point, Part part) {
    if (series_of(point, part)->metric == METRIC_MEMORY && point->stopped_bytes > 0)
        return (Cost){BASIS_CUT_SHORT, NAN, point->stopped_bytes, INFINITY, NAN, .metric = METRIC_MEMORY};
    /* Memory must suffice for every seed. */
    if (point->seeds.by_mean && metrics[series_of(point, part)->metric].estimator != ESTIMATOR_PEAK)
        return point_mean_of_seeds(point, part);
    Cost cost = own_cost(point_worst_seed(point, part), part);
    for (size_t i = 0; i < point->seed_count; i++)
        cost.low = fmax(cost.low, own_cost(&point->by_seed[i], part).low);
    return cost;
}

Verdict estimate_judge(Estimate estimate, double limit) {
    if (isnan(limit))
        return VERDICT_NONE;
    if (estimate.high <= limit)
        return VERDICT_UNDER;
    return estimate.low > limit ? VERDICT_OVER : VERDICT_INCONCLUSIVE;
}

Verdict estimate_judge_at_least(Estimate estimate, double limit) {
    return estimate_judge((Estimate){-estimate.value, -estimate.high, -estimate.low}, -limit);
}

Verdict cost_judge(const Cost *cost, double limit) {
    if (cost->basis == BASIS_NONE)
        return VERDICT_SKIPPED;
    const Verdict verdict = estimate_judge((Estimate){cost->value, cost->low, cost->high}, limit);
    return verdict == VERDICT_UNDER && cost->mean > limit ? VERDICT_VARIANCE : verdict;
}

bool cost_passes_by_bound(const Cost *cost, double limit) {
    return cost->value > limit && verdict_is_within(cost_judge(cost, limit));
}

bool verdict_is_within(Verdict verdict) {
    return verdict == VERDICT_UNDER || verdict == VERDICT_VARIANCE;
}
