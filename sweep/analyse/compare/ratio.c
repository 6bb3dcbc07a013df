#include "analyse/compare/ratio.h"

#include "analyse/stats.h"

/* Where a program lands in memory can change its speed by this much, however often it is timed. */
#define LEAST_MARGIN 0.01

/* Between two runs, clock speed, temperature and neighbours move even a quiet machine by this much. */
#define LEAST_DRIFT 0.05

/* Where samples are too few to measure the noise: the factor by which it may have raised a lone one. That it
 * raised each of k samples by the k-th root of this is as unlikely. */
#define WORST_NOISE 10.0

/* Counts that differ by no more than this repeat. Even those move a little with paths and the environment. */
#define REPEATING_SPREAD 1e-3
#define LEAST_COUNT_MARGIN 1e-5

/* The part of the risk that goes to the test on the lowest samples; the rest goes to the test on pairs. */
#define LOWEST_SHARE 0.625

enum { LEAST_SAMPLES = 3 };

/* Bounds on the log of the ratio. */
typedef struct {
    double low;
    double high;
} Bounds;

static const Bounds unbounded = {-INFINITY, INFINITY};

static double *sorted_logs(Pool *pool, Timings timings) {
    double *logs = pool_alloc(pool, timings.count, sizeof *logs);
    for (size_t i = 0; i < timings.count; i++)
        logs[i] = log(timings.seconds[i]);
    stats_sort(logs, timings.count);
    return logs;
}

/* Were the two alike, each sample would be as likely A's as B's, so the lowest k would all be one side's with
 * a chance of at most 2^(1 - k). This holds for any noise, and spikes do not weaken it. */
static Bounds bound_by_lowest(const double *a, const double *b, size_t count, double risk) {
    const size_t needed = (size_t)ceil(1 - log2(risk) - 1e-9);
    return needed > count ? unbounded : (Bounds){b[0] - a[needed - 1], b[needed - 1] - a[0]};
}

/* The sign test on neighbouring samples, which slow changes in the machine's speed do not weaken. */
static Bounds bound_by_pairs(Pool *pool, Timings a, Timings b, double risk) {
    const size_t count = a.count;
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
        logs[i] = log(b.seconds[i] / a.seconds[i]);
    stats_sort(logs, count);
    return (Bounds){logs[contrary - 1], logs[count - contrary]};
}

/* From the gap between the least sample and the middle one. Normal noise is assumed, under which a minimum
 * wanders more than under the one-sided noise of real timings. */
static Bounds bound_by_spread(double centre, Timings a, Timings b, const double gaps[2], double risk) {
    const size_t fewer = a.count < b.count ? a.count : b.count;
    const double spread = 1.15 * hypot(gaps[0] / sqrt((double)a.count), gaps[1] / sqrt((double)b.count));
    const double margin = stats_student(risk / 2, fewer - 1) * spread;
    return (Bounds){centre - margin - b.loss, centre + margin + a.loss};
}

static Bounds bound_by_worst_noise(Bounds seen, size_t count, double a_loss, double b_loss) {
    const double margin = log(WORST_NOISE) / (double)count + LEAST_DRIFT;
    return (Bounds){seen.low - margin - b_loss, seen.high + margin + a_loss};
}

static Bounds tighter(Bounds one, Bounds other) {
    return (Bounds){fmax(one.low, other.low), fmin(one.high, other.high)};
}

static Bounds bound(Pool *pool, double centre, Timings a, Timings b, bool is_interleaved, double risk) {
    const double *logs[] = {sorted_logs(pool, a), sorted_logs(pool, b)};
    if (!isfinite(logs[0][0] + logs[1][0]))
        return unbounded;
    const size_t fewer = a.count < b.count ? a.count : b.count;
    const Bounds worst = bound_by_worst_noise((Bounds){centre, centre},
                                              fewer < LEAST_SAMPLES ? fewer : LEAST_SAMPLES, a.loss, b.loss);
    if (fewer < LEAST_SAMPLES)
        return worst;
    if (is_interleaved && a.count == b.count) {
        const Bounds lowest = bound_by_lowest(logs[0], logs[1], a.count, LOWEST_SHARE * risk);
        const Bounds pairs = bound_by_pairs(pool, a, b, (1 - LOWEST_SHARE) * risk);
        if (isfinite(lowest.low))
            return tighter(lowest, pairs);
    }
    const double gaps[] = {logs[0][a.count / 2] - logs[0][0], logs[1][b.count / 2] - logs[1][0]};
    const Bounds spread = bound_by_spread(centre, a, b, gaps, risk);
    const double drift = is_interleaved ? 0 : fmax(LEAST_DRIFT, fmax(gaps[0], gaps[1]));
    return tighter((Bounds){spread.low - drift, spread.high + drift}, worst);
}

Estimate ratio_with_margin(Estimate ratio) {
    return (Estimate){ratio.value, fmin(ratio.low, ratio.value / exp(LEAST_MARGIN)),
                      fmax(ratio.high, ratio.value * exp(LEAST_MARGIN))};
}

static double spread_of(const Series *series) {
    double most = 0;
    for (size_t i = 0; i < series->count; i++)
        most = fmax(most, fabs(log(series->values[i] / series->estimate)));
    return most;
}

Estimate ratio_of_counts(const Series *a, const Series *b) {
    const double ratio = series_estimate(b) / series_estimate(a);
    if (!metrics[a->metric].is_profiled || metrics[a->metric].is_sampled || !(ratio > 0 && isfinite(ratio)))
        return UNKNOWN_ESTIMATE;
    const double spread = fmax(spread_of(a), spread_of(b));
    return spread <= REPEATING_SPREAD ? stats_within_factor(ratio, 3 * spread + LEAST_COUNT_MARGIN)
                                      : UNKNOWN_ESTIMATE;
}

static Estimate interval_of(double ratio, Bounds bounds) {
    const Estimate interval = ratio_with_margin((Estimate){ratio, exp(bounds.low), exp(bounds.high)});
    return isfinite(interval.high) ? interval : (Estimate){ratio, NAN, NAN};
}

Estimate ratio_interval(double ratio, Timings a, Timings b, bool is_interleaved, double risk) {
    if (!(ratio > 0 && isfinite(ratio)) || a.count == 0 || b.count == 0)
        return UNKNOWN_ESTIMATE;
    Pool scratch = {0};
    const Bounds bounds = bound(&scratch, log(ratio), a, b, is_interleaved, risk);
    pool_free(&scratch);
    return interval_of(ratio, bounds);
}

Estimate ratio_narrowed_by_sizes(Estimate ratio, Timings a, Timings b, const double extremes[2],
                                 size_t sizes) {
    if (a.count >= LEAST_SAMPLES && b.count >= LEAST_SAMPLES)
        return ratio;
    const Bounds agreed =
        bound_by_worst_noise((Bounds){log(extremes[0]), log(extremes[1])}, sizes, a.loss, b.loss);
    return interval_of(ratio.value, tighter((Bounds){log(ratio.low), log(ratio.high)}, agreed));
}
