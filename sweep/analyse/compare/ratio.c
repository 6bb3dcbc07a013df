#include "analyse/compare/ratio.h"

#include "analyse/compare/sequential.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"

/* Counts that differ by no more than this repeat. Even those move a little with paths and the environment. */
#define REPEATING_SPREAD 1e-3
#define LEAST_COUNT_MARGIN 1e-5

/* Two programs that are not run as each other's twins differ by this many instructions in starting up. */
#define START_UP_COUNT 1000

/* The part of the risk that goes to the test on the lowest samples; the rest goes to the test on pairs. */
#define LOWEST_SHARE 0.625

/* Bounds on the log of the ratio. */
typedef struct {
    double low;
    double high;
} Bounds;

static const Bounds unbounded = {-INFINITY, INFINITY};

static Bounds tighter(Bounds one, Bounds other) {
    return (Bounds){fmax(one.low, other.low), fmin(one.high, other.high)};
}

/* Around the costs' own bounds, which allow for the time that they lost. */
static Bounds widened(Bounds bounds, double margin, const Cost *a, const Cost *b) {
    return (Bounds){bounds.low - margin - log(b->value / b->low),
                    bounds.high + margin + log(a->value / a->low)};
}

static Estimate with_least_margin(double ratio, Bounds bounds) {
    return (Estimate){ratio, fmin(exp(bounds.low), ratio / exp(LEAST_MARGIN)),
                      fmax(exp(bounds.high), ratio * exp(LEAST_MARGIN))};
}

static double *sorted_logs(Pool *pool, const Cost *cost) {
    double *logs = pool_alloc(pool, cost->count, sizeof *logs);
    for (size_t i = 0; i < cost->count; i++)
        logs[i] = log(cost->values[i]);
    stats_sort(logs, cost->count);
    return logs;
}

/* Were the two alike, each sample would be as likely A's as B's, so the lowest k would all be one side's with
 * a chance of at most 2^(1 - k). This holds for any noise, and spikes do not weaken it. */
static Bounds bound_by_lowest(const double *a, const double *b, size_t count, double risk) {
    size_t needed = 1;
    while (ldexp(risk, (int)needed - 1) < 1)
        needed++;
    return needed > count ? unbounded : (Bounds){b[0] - a[needed - 1], b[needed - 1] - a[0]};
}

/* The sign test on neighbouring samples, which slow changes in the machine's speed do not weaken. */
static Bounds bound_by_pairs(Pool *pool, const Cost *a, const Cost *b, double risk) {
    const size_t count = a->count;
    size_t contrary = 0; /* one more than the pairs that may disagree */
    double log_chance = -(double)count * M_LN2;
    for (double tail = exp(log_chance); 2 * tail <= risk;) {
        log_chance += log((double)(count - contrary) / (double)(contrary + 1));
        tail += exp(log_chance);
        contrary++;
    }
    if (contrary == 0)
        return unbounded;
    double *logs = pool_alloc(pool, count, sizeof *logs);
    for (size_t i = 0; i < count; i++)
        logs[i] = log(b->values[i] / a->values[i]);
    stats_sort(logs, count);
    return (Bounds){logs[contrary - 1], logs[count - contrary]};
}

/* Where samples are too few to measure the noise. That it raised each of k by the k-th root of its worst is
 * as unlikely as that it raised one by all of it. */
static double worst_margin(size_t count) {
    return log(WORST_NOISE) / (double)count + UNMEASURED_MARGIN;
}

/* From the gap between the least sample and the middle one. Normal noise is assumed, under which a minimum
 * wanders more than under the one-sided noise of real timings. Between two runs, the machine drifts too. */
static double spread_margin(const Cost *a, const Cost *b, const double *const logs[2], Sampling sampling,
                            double risk) {
    const size_t fewer = a->count < b->count ? a->count : b->count;
    if (fewer < FEWEST_TELLING)
        return worst_margin(fewer);
    const double gaps[] = {logs[0][a->count / 2] - logs[0][0], logs[1][b->count / 2] - logs[1][0]};
    const double spread = 1.15 * hypot(gaps[0] / sqrt((double)a->count), gaps[1] / sqrt((double)b->count));
    const double drift = sampling == SAMPLED_APART ? fmax(UNMEASURED_MARGIN, fmax(gaps[0], gaps[1])) : 0;
    return fmin(stats_student(risk / 2, fewer - 1) * spread + drift, worst_margin(FEWEST_TELLING));
}

static Bounds bound(Pool *pool, const Cost *a, const Cost *b, Sampling sampling, double risk) {
    const double *const logs[] = {sorted_logs(pool, a), sorted_logs(pool, b)};
    if (sampling == SAMPLED_IN_TURNS && a->count == b->count) {
        const Bounds lowest = bound_by_lowest(logs[0], logs[1], a->count, LOWEST_SHARE * risk);
        if (isfinite(lowest.low))
            return tighter(lowest, bound_by_pairs(pool, a, b, (1 - LOWEST_SHARE) * risk));
    }
    const double centre = log(b->value / a->value);
    return widened((Bounds){centre, centre}, spread_margin(a, b, logs, sampling, risk), a, b);
}

Estimate ratio_of_costs(const Cost *a, const Cost *b, Sampling sampling, double risk) {
    if (sampling == SAMPLED_UNTIL_DECIDED) {
        const Estimate seen = sequential_ratio(a, b, risk);
        return isnan(seen.value) ? seen
                                 : with_least_margin(seen.value, (Bounds){log(seen.low), log(seen.high)});
    }
    if (!(a->value > 0 && b->value > 0))
        return UNKNOWN_ESTIMATE;
    Pool scratch = {0};
    const Bounds bounds = bound(&scratch, a, b, sampling, risk);
    pool_free(&scratch);
    return with_least_margin(b->value / a->value, bounds);
}

static double spread_of(const Cost *cost) {
    double most = 0;
    for (size_t i = 0; i < cost->count; i++)
        most = fmax(most, fabs(log(cost->values[i] / cost->value)));
    return most;
}

Estimate ratio_of_counts(const Cost *a, const Cost *b, Sampling sampling) {
    const bool awaits_repeat = sampling == SAMPLED_UNTIL_DECIDED && a->count < 2 && b->count < 2;
    if (!metrics[a->metric].is_profiled || metrics[a->metric].is_sampled || !(a->value > 0 && b->value > 0) ||
        awaits_repeat)
        return UNKNOWN_ESTIMATE;
    const double spread = fmax(spread_of(a), spread_of(b));
    if (spread > REPEATING_SPREAD)
        return UNKNOWN_ESTIMATE;
    const Estimate ratio =
        stats_within_factor(b->value / a->value, SURE_ERRORS * spread + LEAST_COUNT_MARGIN);
    const double start_up = sampling == SAMPLED_UNTIL_DECIDED ? 0 : START_UP_COUNT / a->value;
    return (Estimate){ratio.value, fmax(0, ratio.low - start_up), ratio.high + start_up};
}

/* The geometric mean over the sizes, for each repetition. Repetitions stay whole, since a noisy spell slows
 * all the sizes of one together. */
static Cost mean_cost(Pool *pool, const Cost *costs, size_t count) {
    Cost mean = {.value = 1, .low = 1, .count = costs->count};
    FOR_EACH (const Cost, cost, costs, count) {
        mean.value *= pow(cost->value, 1 / (double)count);
        mean.low *= pow(cost->low, 1 / (double)count);
        mean.count = cost->count < mean.count ? cost->count : mean.count;
    }
    double *values = pool_alloc(pool, mean.count, sizeof *values);
    for (size_t i = 0; i < mean.count; i++) {
        values[i] = 1;
        FOR_EACH (const Cost, cost, costs, count)
            values[i] *= pow(cost->values[i], 1 / (double)count);
    }
    mean.values = values;
    return mean;
}

Estimate ratio_over_sizes(const Estimate *ratios, const Cost *a, const Cost *b, size_t count,
                          Sampling sampling, double risk) {
    Estimate mean = {1, 1, 1};
    Bounds extremes = {INFINITY, -INFINITY};
    bool is_exact = true;
    for (size_t i = 0; i < count; i++) {
        mean.value *= pow(ratios[i].value, 1 / (double)count);
        mean.low *= pow(ratios[i].low, 1 / (double)count);
        mean.high *= pow(ratios[i].high, 1 / (double)count);
        extremes.low = fmin(extremes.low, log(ratios[i].value));
        extremes.high = fmax(extremes.high, log(ratios[i].value));
        is_exact &= !isnan(ratio_of_counts(&a[i], &b[i], sampling).value);
    }
    if (count < 2 || is_exact || sampling == SAMPLED_UNTIL_DECIDED)
        return count > 0 ? mean : UNKNOWN_ESTIMATE;
    Pool scratch = {0};
    const Cost means[] = {mean_cost(&scratch, a, count), mean_cost(&scratch, b, count)};
    Bounds bounds = bound(&scratch, &means[0], &means[1], sampling, risk);
    pool_free(&scratch);
    /* Where repetitions are too few to measure the noise, sizes that agree stand in for them. */
    if (means[0].count < FEWEST_TELLING || means[1].count < FEWEST_TELLING)
        bounds = tighter(bounds, widened(extremes, worst_margin(count), &means[0], &means[1]));
    return with_least_margin(mean.value, bounds);
}

bool ratio_is_surely_above(const Cost *cost, double seconds) {
    return cost->basis == BASIS_CUT_SHORT && cost->metric == METRIC_TIME &&
           cost_judge(cost, FAR_MORE * seconds) == VERDICT_OVER;
}
