#include "analyse/compare/growth.h"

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

static Rungs rungs_of(const GrowthPoint *points, size_t count) {
    Rungs rungs = {.missing = GROWTH_MOST_READ};
    for (size_t i = count; i-- > 0 && rungs.missing > 0;) {
        const double a = points[i].a;
        const Estimate ratio = points[i].ratio;
        if (!(a > 0 && ratio.value > 0) ||
            (rungs.missing < GROWTH_MOST_READ && a * SIZES_APART > rungs.a[rungs.missing]))
            continue;
        const size_t rung = --rungs.missing;
        const double doubt_in_a = fabs(ratio.value - 1) * (ratio.high / ratio.low - 1) / 2;
        rungs.n[rung] = points[i].n;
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

GrowthChange growth_change(const GrowthPoint *points, size_t count, double limit) {
    GrowthChange growth = {VERDICT_UNDER, UNKNOWN_ESTIMATE, NAN, NAN};
    const Rungs rungs = rungs_of(points, count);
    if (rungs.missing > 1)
        return growth;
    const double *n = rungs.n + 1;
    const Estimate *added = rungs.added + 1;
    const double a = growth_power(n, rungs.a + 1, LESS_CONSTANT);
    const Estimate b = growth_between(n, rungs.b + 1, LESS_CONSTANT);
    if (isfinite(b.value - a))
        growth.change = (Estimate){b.value - a, b.low - a, b.high - a};

    /* Making the linear part cheaper bares a steep part that was always there. B less A then does not bend.
     */
    const bool bends =
        growth_difference(n, (double[]){added[0].value, added[1].value, added[2].value}, LESS_LINEAR) > 0;
    const bool surely_bends = least_bend(n, added) > 0;
    if (growth.change.value > MORE_THAN_LOG && bends)
        growth.verdict = surely_bends ? estimate_judge(growth.change, MORE_THAN_LOG) : VERDICT_INCONCLUSIVE;
    if (rungs.missing == 0 && surely_bends && growth.verdict != VERDICT_OVER)
        look_for_small_term(&rungs, limit, &growth);
    return growth;
}
