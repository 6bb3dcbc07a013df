#include "analyse/compare/growth.h"

#include "analyse/stats.h"

/* A rise of this much is more than a factor of log n brings. */
#define LEAST_RISE 0.25

/* Between sizes whose costs are closer than this, a slope would be mostly noise. */
#define LEAST_STEP 1.3

enum { RUNGS = 4 };

/* Of three values against x: the slope of each step, and how much the slope grows for each unit of x. */
typedef struct {
    Estimate slopes[2];
    Estimate bend;
} Curvature;

static Estimate difference_over(Estimate from, Estimate to, double run) {
    return (Estimate){(to.value - from.value) / run, (to.low - from.high) / run, (to.high - from.low) / run};
}

static Curvature curvature(const double x[3], const Estimate y[3]) {
    const Estimate first = difference_over(y[0], y[1], x[1] - x[0]);
    const Estimate second = difference_over(y[1], y[2], x[2] - x[1]);
    return (Curvature){{first, second}, difference_over(first, second, x[2] - x[0])};
}

static Curvature b_against_a(const GrowthPoint rungs[3]) {
    double a[3];
    Estimate b[3];
    for (size_t i = 0; i < 3; i++) {
        a[i] = rungs[i].a;
        b[i] = (Estimate){a[i] * rungs[i].ratio.value, a[i] * rungs[i].ratio.low, a[i] * rungs[i].ratio.high};
    }
    return curvature(a, b);
}

/* Making the linear part cheaper bares a steep part that was always there. B less A then does not bend. */
static Estimate bend_of_added_cost(const GrowthPoint rungs[3]) {
    double n[3];
    Estimate added[3];
    for (size_t i = 0; i < 3; i++) {
        const Estimate ratio = rungs[i].ratio;
        const double a = rungs[i].a;
        const double doubt_in_a = fabs(ratio.value - 1) * (ratio.high / ratio.low - 1) / 2;
        n[i] = rungs[i].n;
        added[i] = (Estimate){a * (ratio.value - 1), a * (ratio.low - 1 - doubt_in_a),
                              a * (ratio.high - 1 + doubt_in_a)};
    }
    return curvature(n, added).bend;
}

static double log_ratio(double over, double under) {
    return under <= 0 ? INFINITY : over <= 0 ? -INFINITY : log(over / under);
}

static Estimate change_in_exponent(const GrowthPoint rungs[3]) {
    const Curvature seen = b_against_a(rungs);
    const Estimate *slopes = seen.slopes;
    const double step = log(rungs[2].n / rungs[0].n) / 2;
    const Estimate change = {log_ratio(slopes[1].value, slopes[0].value) / step,
                             slopes[1].low > 0 ? log_ratio(slopes[1].low, slopes[0].high) / step : -INFINITY,
                             log_ratio(slopes[1].high, slopes[0].low) / step};
    return isfinite(change.value) ? change : UNKNOWN_ESTIMATE;
}

/* A term that is a hundredth of the cost hardly moves the exponent, but exact counts show it all the same. */
static void look_for_small_term(const GrowthPoint rungs[RUNGS], double limit, GrowthChange *growth) {
    const Curvature lower = b_against_a(rungs);
    const Curvature upper = b_against_a(rungs + 1);
    if (!(lower.bend.low > 0 && upper.bend.low > 0))
        return;
    const double step = log((rungs[3].a - rungs[1].a) / (rungs[2].a - rungs[0].a));
    if (!(step > 0))
        return;
    const double least_power = 2 + log(upper.bend.low / lower.bend.high) / step;
    const double power = 2 + log(upper.bend.value / lower.bend.value) / step;
    const double share = upper.bend.low * (rungs[3].a - rungs[0].a);
    /* Steeper than a square is more likely a step, such as a table that doubles, than a law. */
    const double projected = rungs[3].ratio.low + share * (pow(GROWTH_HORIZON, fmin(least_power, 2) - 1) - 1);
    if (least_power - 1 > LEAST_RISE && projected > 1 + limit)
        *growth = (GrowthChange){VERDICT_OVER, growth->change,
                                 power * step / log(rungs[3].n / rungs[0].n) * 3, projected};
}

GrowthChange growth_change(const GrowthPoint *points, size_t count, double limit) {
    GrowthChange growth = {VERDICT_UNDER, UNKNOWN_ESTIMATE, NAN, NAN};
    GrowthPoint rungs[RUNGS];
    size_t lowest = RUNGS;
    for (size_t i = count; i-- > 0 && lowest > 0;)
        if (points[i].a > 0 && points[i].ratio.value > 0 &&
            (lowest == RUNGS || points[i].a * LEAST_STEP <= rungs[lowest].a))
            rungs[--lowest] = points[i];
    if (lowest > 1)
        return growth;
    growth.change = change_in_exponent(rungs + 1);
    const Estimate bend = bend_of_added_cost(rungs + 1);
    if (growth.change.value > LEAST_RISE && bend.value > 0)
        growth.verdict = growth.change.low > LEAST_RISE && bend.low > 0 ? VERDICT_OVER : VERDICT_INCONCLUSIVE;
    if (lowest == 0 && bend.low > 0 && growth.verdict != VERDICT_OVER)
        look_for_small_term(rungs, limit, &growth);
    return growth;
}
