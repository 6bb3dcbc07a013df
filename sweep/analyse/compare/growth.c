#include "analyse/compare/growth.h"

#include "analyse/compare/compare.h"
#include "analyse/growth.h"
#include "analyse/thresholds.h"

/* The top sizes at which A's costs are well apart, rising. Those that there are not come first. */
typedef struct {
    double n[GROWTH_MOST_READ];
    double a[GROWTH_MOST_READ];
    Estimate b[GROWTH_MOST_READ];
    Estimate added[GROWTH_MOST_READ]; /* B less A */
    size_t missing;
} Rungs;

static Rungs rungs_of(const SweepComparison *sweep) {
    Rungs rungs = {.missing = GROWTH_MOST_READ};
    for (size_t i = sweep->point_count; i-- > 0 && rungs.missing > 0;) {
        const double a = sweep->points[i].a->cost.high;
        const Estimate ratio = sweep->points[i].total.ratio;
        if (!(a > 0 && ratio.value > 0) ||
            (rungs.missing < GROWTH_MOST_READ && a * SIZES_APART > rungs.a[rungs.missing]))
            continue;
        const size_t rung = --rungs.missing;
        const double doubt_in_a = fabs(ratio.value - 1) * (ratio.high / ratio.low - 1) / 2;
        rungs.n[rung] = sweep->points[i].a->point->n;
        rungs.a[rung] = a;
        rungs.b[rung] = (Estimate){a * ratio.value, a * ratio.low, a * ratio.high};
        rungs.added[rung] = (Estimate){a * (ratio.value - 1), a * (ratio.low - 1 - doubt_in_a),
                                       a * (ratio.high - 1 + doubt_in_a)};
    }
    return rungs;
}

/* The least that three values can bend upwards. */
static double least_bend(const double *x, const Estimate *y) {
    return growth_difference(x, (double[]){y[0].low, y[1].high, y[2].low}, LESS_LINEAR);
}

/* A term that is a hundredth of the cost hardly moves the exponent, but exact counts show it all the same. B
 * is read against A's cost less its start-up, so that A's own bends are none of B's. */
static void look_for_small_term(const Rungs *rungs, double limit, GrowthChange *growth) {
    const size_t top = GROWTH_MOST_READ - 1;
    const double a_power = growth_power(rungs->n, rungs->a, LESS_CONSTANT);
    const double least = (rungs->a[1] - rungs->a[0]) / (pow(rungs->n[1] / rungs->n[0], a_power) - 1);
    if (!(least > 0))
        return;
    double x[GROWTH_MOST_READ];
    for (size_t i = 0; i <= top; i++)
        x[i] = least + rungs->a[i] - rungs->a[0];
    const Estimate power = growth_between(x, rungs->b, LESS_LINEAR);
    const double share = least_bend(x + 1, rungs->b + 1) * (x[top] - x[0]);
    /* Steeper than a square is more likely a step, such as a table that doubles, than a law. */
    const double projected =
        rungs->b[top].low / rungs->a[top] + share * (pow(GROWTH_HORIZON, fmin(power.low, 2) - 1) - 1);
    if (least_bend(x, rungs->b) > 0 && isfinite(power.value) && power.low > 1 + MORE_THAN_LOG &&
        projected > 1 + limit)
        *growth = (GrowthChange){VERDICT_OVER, growth->change, power.value * a_power, projected};
}

/* The ratios share each size's noise, so they bound a change more closely than two exponents' bounds do. */
static Estimate paired_change(const Rungs *rungs) {
    if (rungs->missing > 1)
        return UNKNOWN_ESTIMATE;
    const double a = growth_power(rungs->n + 1, rungs->a + 1, LESS_CONSTANT);
    const Estimate b = growth_between(rungs->n + 1, rungs->b + 1, LESS_CONSTANT);
    return isfinite(b.value - a) ? (Estimate){b.value - a, b.low - a, b.high - a} : UNKNOWN_ESTIMATE;
}

Estimate growth_change(const SweepComparison *sweep) {
    const Estimate a = sweep->a->fit.exponent;
    const Estimate b = sweep->b->fit.exponent;
    const double change = b.value - a.value;
    const Rungs rungs = rungs_of(sweep);
    const Estimate paired = paired_change(&rungs);
    if (isnan(change))
        return UNKNOWN_ESTIMATE;
    return growth_rounded((Estimate){change, isfinite(paired.low) ? fmin(change, paired.low) : b.low - a.high,
                                     isfinite(paired.high) ? fmax(change, paired.high) : b.high - a.low});
}

GrowthChange growth_judge(const SweepComparison *sweep) {
    GrowthChange growth = {VERDICT_UNDER, sweep->exponent_change, NAN, NAN};
    const Rungs rungs = rungs_of(sweep);
    const Estimate paired = paired_change(&rungs);
    if (isnan(paired.value))
        return growth;
    const double *n = rungs.n + 1;
    const Estimate *added = rungs.added + 1;

    /* Making the linear part cheaper bares a steep part that was always there. B less A then does not bend.
     */
    const bool bends =
        growth_difference(n, (double[]){added[0].value, added[1].value, added[2].value}, LESS_LINEAR) > 0;
    const bool surely_bends = least_bend(n, added) > 0;
    if (growth.change.value > MORE_THAN_LOG && paired.value > MORE_THAN_LOG && bends)
        growth.verdict = surely_bends && isfinite(paired.low) ? estimate_judge(growth.change, MORE_THAN_LOG)
                                                              : VERDICT_INCONCLUSIVE;
    if (rungs.missing == 0 && surely_bends && growth.verdict != VERDICT_OVER)
        look_for_small_term(&rungs, sweep->limit, &growth);
    return growth;
}
