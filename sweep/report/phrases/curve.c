/* Formulas and exponents. */
#include "report/phrases/phrases.h"

#include "base/units.h"
#include "report/text/prose.h"

#include <math.h>
#include <string.h>

/* One number would overstate what is known of an exponent whose interval is wider. */
#define WIDEST_BRIEF_INTERVAL 0.5

const char *phrase_power(Pool *pool, const char *base, double power) {
    const double rounded = round(power * 100) / 100;
    return rounded == 1 ? base : pool_format(pool, "%s^%g", base, rounded + 0.0);
}

/* A factor too small for any prefix gets a power of ten, in the unit that the label of 1 has. */
static const char *factor_text(Pool *pool, MetricId metric, double factor) {
    if (factor >= metrics[metric].smallest)
        return phrase_metric(pool, metric, factor);
    return pool_format(pool, "%.3g%s", factor, phrase_metric(pool, metric, 1) + 1);
}

static const char *term(Pool *pool, MetricId metric, double factor, const char *scale, double power) {
    return pool_format(pool, "%s × %s", factor_text(pool, metric, factor), phrase_power(pool, scale, power));
}

const char *phrase_formula(Pool *pool, const Fit *fit, const char *scale, MetricId metric) {
    if (fit->quality == FIT_TOO_FEW_POINTS)
        return NULL;
    if (strpbrk(scale, " +-*/^"))
        scale = pool_format(pool, "(%s)", scale);
    Names terms = {0};
    if (fit->constant > 0)
        prose_add(pool, &terms, phrase_metric(pool, metric, fit->constant));
    if (fit->linear > 0)
        prose_add(pool, &terms, term(pool, metric, fit->linear, scale, 1));
    if (fit->factor > 0)
        prose_add(pool, &terms,
                  pool_format(pool, "%s%s", term(pool, metric, fit->factor, scale, fit->power),
                              fit->has_log ? pool_format(pool, " log2 %s", scale) : ""));
    return terms.count > 0 ? names_join(pool, &terms, " + ") : NULL;
}

const char *phrase_grid_model(Pool *pool, const GridSummary *grid) {
    if (isnan(grid->factor))
        return NULL;
    const char *const *axes = grid->sweep->grid_axes;
    Names terms = {0};
    if (grid->constant > 0)
        prose_add(pool, &terms, pool_copy(pool, units_time(grid->constant).text));
    for (size_t axis = 0; axis < COUNT_OF(grid->linear); axis++)
        if (grid->linear[axis] > 0)
            prose_add(pool, &terms, term(pool, METRIC_TIME, grid->linear[axis], axes[axis], 1));
    prose_add(pool, &terms,
              pool_format(pool, "%s × %s",
                          term(pool, METRIC_TIME, grid->factor, axes[0], grid->exponents[0].value),
                          phrase_power(pool, axes[1], grid->exponents[1].value)));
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

const char *phrase_exponent(Pool *pool, const Fit *fit) {
    const char *quality = phrase_fit_quality(fit);
    if (fit->quality == FIT_TOO_FEW_POINTS || isnan(fit->exponent.value))
        return quality;
    const char *estimate = phrase_estimate(pool, fit->exponent);
    return quality ? pool_format(pool, "%s, %s", estimate, quality) : estimate;
}

const char *phrase_exponent_briefly(Pool *pool, const Fit *fit) {
    if (fit->quality == FIT_TOO_FEW_POINTS || isnan(fit->exponent.value))
        return NULL;
    const char *quality = phrase_fit_quality(fit);
    const bool is_vague = fit->exponent.high - fit->exponent.low > WIDEST_BRIEF_INTERVAL;
    const char *exponent =
        is_vague ? phrase_interval(pool, fit->exponent) : phrase_decimal(pool, fit->exponent.value);
    return quality ? pool_format(pool, "%s, %s", exponent, quality) : exponent;
}
