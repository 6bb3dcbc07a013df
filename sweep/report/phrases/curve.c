/* Formulas and exponents. */
#include "report/phrases/phrases.h"

#include "analyse/growth.h"
#include "base/units.h"

#include <math.h>
#include <string.h>

/* One number would overstate what is known of an exponent whose interval is wider. */
#define WIDEST_BRIEF_INTERVAL 0.5

const char *phrase_power(Pool *pool, const char *base, double power) {
    const double rounded = growth_round(power);
    return rounded == 1 ? base : pool_format(pool, "%s^%g", base, rounded + 0.0);
}

/* A factor too small for any unit means nothing to a reader, so the term's value at some place stands for it.
 */
static const char *term(Pool *pool, MetricId metric, double factor, const char *growth, double grown,
                        const char *place) {
    if (factor >= metrics[metric].smallest)
        return pool_format(pool, "%s × %s", phrase_metric(pool, metric, factor), growth);
    return pool_format(pool, "c × %s (%s at %s)", growth, metrics[metric].label(factor * grown).text, place);
}

const char *phrase_formula(Pool *pool, const Fit *fit, const char *scale, MetricId metric) {
    if (fit->quality == FIT_TOO_FEW_POINTS)
        return NULL;
    if (strpbrk(scale, " +-*/^"))
        scale = pool_format(pool, "(%s)", scale);
    const double top = fit->high_n;
    const char *place = pool_copy(pool, units_count(top).text);
    const char *logarithm = fit->has_log ? pool_format(pool, " log2 %s", scale) : "";
    const char *growth = pool_format(pool, "%s%s", phrase_power(pool, scale, fit->power), logarithm);
    Names terms = {0};
    if (fit->constant > 0)
        names_append(pool, &terms, phrase_metric(pool, metric, fit->constant));
    if (fit->linear > 0)
        names_append(pool, &terms, term(pool, metric, fit->linear, scale, top, place));
    if (fit->factor > 0)
        names_append(pool, &terms,
                     term(pool, metric, fit->factor, growth,
                          pow(top, fit->power) * (fit->has_log ? log2(top) : 1), place));
    if (terms.count == 0)
        return NULL;
    Names doubts = {0};
    if (fit_formula_differs(fit))
        names_append(pool, &doubts, "its power is not the exponent");
    if (fit->miss > 0)
        names_append(pool, &doubts, pool_format(pool, "it misses a point by %.0f%%", 100 * fit->miss));
    const char *sum = names_join(pool, &terms, " + ");
    return doubts.count > 0 ? pool_format(pool, "%s (rough: %s)", sum, names_join(pool, &doubts, ", and "))
                            : sum;
}

const char *phrase_grid_model(Pool *pool, const GridSummary *grid) {
    if (isnan(grid->factor))
        return NULL;
    const char *const *axes = grid->sweep->grid_axes;
    Names terms = {0};
    if (grid->constant > 0)
        names_append(pool, &terms, pool_copy(pool, units_time(grid->constant).text));
    Names powers = {0};
    double grown = 1;
    for (size_t axis = 0; axis < COUNT_OF(grid->linear); axis++) {
        const double top = grid->axes[axis][grid->axis_counts[axis] - 1];
        if (grid->linear[axis] > 0)
            names_append(pool, &terms,
                         term(pool, METRIC_TIME, grid->linear[axis], axes[axis], top, units_count(top).text));
        names_append(pool, &powers, phrase_power(pool, axes[axis], grid->powers[axis]));
        grown *= pow(top, grid->powers[axis]);
    }
    names_append(pool, &terms,
                 term(pool, METRIC_TIME, grid->factor, names_join(pool, &powers, " × "), grown,
                      "the largest of both"));
    return names_join(pool, &terms, " + ");
}

const char *phrase_fit_quality(const Fit *fit) {
    static const char *const qualities[] = {[FIT_TOO_FEW_POINTS] = "too few points",
                                            [FIT_GOOD] = NULL,
                                            [FIT_FLAT] = "flat",
                                            [FIT_STILL_STEEPENING] = "still steepening",
                                            [FIT_POOR] = "poor fit"};
    return qualities[fit->quality];
}

static const char *exponent_doubt_text(const Fit *fit) {
    return fit->is_warming_up && fit->quality != FIT_TOO_FEW_POINTS ? "still warming up"
                                                                    : phrase_fit_quality(fit);
}

const char *phrase_exponent(Pool *pool, const Fit *fit) {
    const char *quality = exponent_doubt_text(fit);
    if (fit->quality == FIT_TOO_FEW_POINTS || isnan(fit->exponent.value))
        return quality;
    const char *estimate = phrase_estimate(pool, fit->exponent);
    return quality ? pool_format(pool, "%s, %s", estimate, quality) : estimate;
}

const char *phrase_exponent_briefly(Pool *pool, const Fit *fit) {
    if (fit->quality == FIT_TOO_FEW_POINTS || isnan(fit->exponent.value))
        return NULL;
    const char *quality = exponent_doubt_text(fit);
    const bool is_vague = fit->exponent.high - fit->exponent.low > WIDEST_BRIEF_INTERVAL;
    const char *exponent =
        is_vague ? phrase_interval(pool, fit->exponent) : phrase_decimal(pool, fit->exponent.value);
    return quality ? pool_format(pool, "%s, %s", exponent, quality) : exponent;
}
