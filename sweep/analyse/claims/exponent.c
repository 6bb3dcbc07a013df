#include "analyse/claims/exponent.h"

#include "analyse/stats.h"

/* Sizes closer than this are too close for the slope between them to mean much. */
#define LEAST_STEP 1.8

/* Outgrowing a cache makes each element up to this many times dearer, over two steps or so. */
#define MOST_CACHE_FACTOR 10.0

/* Start-up itself may differ a little from size to size, so less growth than this shows nothing. */
#define LEAST_GROWTH 1.1

/* How much further a range must go: three doublings, or far enough to get clear of start-up. */
#define WIDER 8.0
#define FAR_WIDER 100.0

/* Sizes at least a step apart, from the largest down, with the smallest of all for the start-up. */
enum { MOST_SIZES = 64 };
typedef struct {
    CostBounds sizes[MOST_SIZES];
    size_t count;
    CostBounds first;
} Steps;

static Steps steps_of(const CurvePoint *points, size_t count, bool is_unimpeded) {
    Steps steps = {.count = 0};
    for (size_t i = count; i-- > 0;) {
        if (!curve_point_is_usable(&points[i]))
            continue;
        steps.first = is_unimpeded ? curve_point_bounds(&points[i])
                                   : (CostBounds){points[i].n, points[i].least, points[i].least};
        if (steps.count == 0 ||
            (steps.count < MOST_SIZES && points[i].n * LEAST_STEP <= steps.sizes[steps.count - 1].n))
            steps.sizes[steps.count++] = steps.first;
    }
    return steps;
}

/* The log-log slope, start-up and all, at the worst that the bounds allow either way. */
static Estimate slope_between(const CostBounds *small, const CostBounds *large) {
    const double width = log(large->n / small->n);
    return (Estimate){log(large->high / small->high) / width, log(large->low / small->high) / width,
                      log(large->high / small->low) / width};
}

/* The power of the curve start-up + factor * n^power through three points, where start-up is not negative.
 * It is infinite if the cost rises only after the second. */
static double power_through(const double n[3], const double cost[3]) {
    const double width = log(n[2] / n[1]);
    const double slope = log(cost[2] / cost[1]) / width;
    if (n[0] == n[1] || cost[2] <= cost[1])
        return slope;
    if (cost[1] <= cost[0])
        return INFINITY;
    const double ratio = (cost[2] - cost[1]) / (cost[1] - cost[0]);
    double low = slope;
    double high = fmax(slope, log1p(ratio) / width);
    for (int i = 0; i < 40; i++) {
        const double power = (low + high) / 2;
        *(expm1(power * width) < ratio * (1 - pow(n[0] / n[1], power)) ? &low : &high) = power;
    }
    return low;
}

/* The exponent from one of the sizes up to another, with start-up taken out. */
static Estimate exponent_between(const Steps *steps, size_t from, size_t to) {
    const CostBounds *first = &steps->first;
    const CostBounds *small = &steps->sizes[from];
    const CostBounds *large = &steps->sizes[to];
    const double n[] = {first->n, small->n, large->n};
    const double low = power_through(n, (double[]){first->low, small->high, large->low});
    return (Estimate){power_through(n, (double[]){first->high, small->high, large->high}),
                      isinf(low) ? slope_between(small, large).low : low,
                      power_through(n, (double[]){first->high, small->low, large->high})};
}

/* A cache steepens two steps and then lets go, so an exponent is shown once it has lasted for three. The
 * third may be lost in start-up, and one that is falling at the top is taken to fall further. */
static double lasting_exponent(const Steps *steps) {
    const Estimate top = exponent_between(steps, 1, 0);
    const Estimate second = exponent_between(steps, 2, 1);
    const double lasting = fmin(fmin(top.low, second.low), 2 * top.high - second.low);
    if (steps->count == 3)
        return fmin(lasting, 1);
    const Estimate third = exponent_between(steps, 3, 2);
    return fmin(lasting, (third.value + third.high) / 2);
}

/* The steepest rise between any two sizes, with all that a cache could add taken off for its low end. */
static Estimate largest_jump(const Steps *steps) {
    Estimate jump = {-INFINITY, -INFINITY, -INFINITY};
    for (const CostBounds *large = steps->sizes; large < steps->sizes + steps->count; large++)
        for (const CostBounds *small = large + 1; small < steps->sizes + steps->count; small++) {
            Estimate slope = slope_between(small, large);
            slope.low -= log(MOST_CACHE_FACTOR) / log(large->n / small->n);
            if (slope.low > jump.low)
                jump = slope;
        }
    return jump;
}

static Estimate shown_exponent(const Steps *steps) {
    const CostBounds *top = &steps->sizes[0];
    const CostBounds *first = &steps->first;
    const Estimate whole = slope_between(first, top);
    Estimate shown = {whole.value, whole.low, INFINITY};
    if (top->low > LEAST_GROWTH * first->high) {
        /* Two steps halve the noise of one, and the last alone shows a slope that has come back. */
        const Estimate one = exponent_between(steps, 1, 0);
        const Estimate two = exponent_between(steps, 2, 0);
        shown = two.high < one.high && steps->count > 3 ? two : one;
        if (isinf(shown.value))
            shown.value = slope_between(top + 1, top).value;
        shown = (Estimate){fmax(shown.value, whole.value), fmin(shown.low, lasting_exponent(steps)),
                           fmax(shown.high, whole.high)};
    }
    const Estimate jump = largest_jump(steps);
    if (jump.low > shown.value)
        return (Estimate){jump.value, jump.low, fmax(jump.high, shown.high)};
    shown.low = fmax(shown.low, jump.low);
    return shown;
}

/* To the two decimals that are printed, so that a cost of exactly n^2 is within a limit of 2. */
static Estimate rounded(Estimate exponent) {
    return (Estimate){round(100 * exponent.value) / 100, round(100 * exponent.low) / 100,
                      round(100 * exponent.high) / 100};
}

static ExponentDoubt doubt_of(const Steps *steps, Estimate exponent, double limit) {
    if (exponent.low > limit || exponent.high <= limit)
        return EXPONENT_LOST_TIME;
    if (steps->sizes[0].high <= LEAST_GROWTH * steps->first.high)
        return EXPONENT_NO_GROWTH;
    return exponent_between(steps, 1, 0).low > limit || slope_between(&steps->first, steps->sizes).low > limit
               ? EXPONENT_MAY_BE_CACHE
               : EXPONENT_NOISY;
}

ExponentVerdict exponent_judge(const CurvePoint *points, size_t count, double limit) {
    ExponentVerdict judged = {VERDICT_FAILED, UNKNOWN_ESTIMATE, EXPONENT_DECIDED, {NAN, NAN}};
    const Steps steps = steps_of(points, count, true);
    if (steps.count < 3)
        return judged;
    const Estimate unimpeded = rounded(shown_exponent(&steps));

    /* Lost time is only an estimate, so a verdict must also hold for the costs as they were measured. */
    const Steps impeded = steps_of(points, count, false);
    const double measured = rounded(shown_exponent(&impeded)).value;
    judged.exponent =
        (Estimate){unimpeded.value, fmin(unimpeded.low, measured), fmax(unimpeded.high, measured)};
    judged.verdict = judged.exponent.low > limit     ? VERDICT_OVER
                     : judged.exponent.high <= limit ? VERDICT_UNDER
                                                     : VERDICT_INCONCLUSIVE;
    if (judged.verdict == VERDICT_INCONCLUSIVE) {
        const bool is_mostly_start_up = steps.sizes[0].high < 2 * steps.first.high;
        judged.doubt = doubt_of(&steps, unimpeded, limit);
        judged.deciding_n[0] = steps.first.n;
        judged.deciding_n[1] = steps.sizes[0].n * (is_mostly_start_up ? FAR_WIDER : WIDER);
    }
    return judged;
}
