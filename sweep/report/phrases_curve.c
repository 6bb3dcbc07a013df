/* Formulas, ceilings and predictions. */
#include "report/phrases.h"

#include "base/units.h"
#include "report/prose.h"

#include <math.h>

typedef struct {
    Label (*label)(double value);
    double smallest; /* the least value that its units show well */
} Dimension;

static const Dimension time_dimension = {units_time, 1e-12};
static const Dimension memory_dimension = {units_bytes, 1e-3};

/* A factor too small for any unit is restated for thousands or millions of n. */
static const char *term(Pool *pool, Dimension dimension, double factor, const char *scale, double power) {
    double per = 1;
    while (factor * pow(per, power) < dimension.smallest && per < 1e9)
        per *= 1e3;
    const char *base =
        per > 1 ? pool_format(pool, "(%s/1%c)", scale, "kMG"[lround(log10(per) / 3) - 1]) : scale;
    return pool_format(pool, "%s x %s", dimension.label(factor * pow(per, power)).text, base);
}

static const char *formula(Pool *pool, const Fit *fit, const char *scale, Dimension dimension) {
    if (fit->quality == FIT_TOO_FEW_POINTS)
        return NULL;
    Names terms = {0};
    if (fit->constant > 0)
        prose_add(pool, &terms, pool_copy(pool, dimension.label(fit->constant).text));
    if (fit->linear > 0)
        prose_add(pool, &terms, term(pool, dimension, fit->linear, scale, 1));
    if (fit->factor > 0)
        prose_add(pool, &terms,
                  pool_format(pool, "%s^%.2f%s", term(pool, dimension, fit->factor, scale, fit->power),
                              fit->power, fit->has_log ? pool_format(pool, " x log2(%s)", scale) : ""));
    return terms.count > 0 ? names_join(pool, &terms, " + ") : NULL;
}

const char *phrase_formula(Pool *pool, const Fit *fit, const char *scale) {
    return formula(pool, fit, scale, time_dimension);
}

const char *phrase_memory_formula(Pool *pool, const Fit *fit, const char *scale) {
    return formula(pool, fit, scale, memory_dimension);
}

const char *phrase_grid_model(Pool *pool, const GridSummary *grid) {
    if (isnan(grid->factor))
        return NULL;
    const char *const *axes = grid->sweep->grid_axes;
    const char *start = grid->constant > 0 ? pool_format(pool, "%s + ", units_time(grid->constant).text) : "";
    return pool_format(pool, "%s%s x %s^%s x %s^%s", start, units_time(grid->factor).text, axes[0],
                       phrase_decimal(pool, grid->exponents[0].value), axes[1],
                       phrase_decimal(pool, grid->exponents[1].value));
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
    const char *exponent = phrase_decimal(pool, fit->exponent.value);
    return quality ? pool_format(pool, "%s, %s", exponent, quality) : exponent;
}

static bool is_scale(double n) {
    return isfinite(n) && n > 0;
}

/* Nothing that a wrong axis says about the budget is good news. */
static Phrase qualified(Pool *pool, const SweepSummary *sweep, Phrase phrase, const char *qualification) {
    if (!phrase.text || sweep->axis.status != AXIS_DIFFERS)
        return phrase;
    return (Phrase){pool_format(pool, "%s%s", phrase.text, qualification), TONE_WARNING};
}

static const char *estimated_ceiling(Pool *pool, const Ceiling *ceiling, const char *scale) {
    const Estimate n = ceiling->n;
    if (ceiling->basis == BASIS_MEASURED && is_scale(n.high))
        return pool_format(pool, "%s = %s (measured; %s is over)", scale, phrase_number(pool, n.value),
                           phrase_number(pool, n.high));
    const char *range = "";
    if (is_scale(n.low) && is_scale(n.high))
        range = pool_format(pool, "; %s to %s", units_count(n.low).text, units_count(n.high).text);
    else if (is_scale(n.low))
        range = pool_format(pool, "; %s or more", units_count(n.low).text);
    return pool_format(pool, "%s = %s (%s%s)", scale, units_count(n.value).text, basis_names[ceiling->basis],
                       range);
}

static const char *why_no_ceiling(Pool *pool, const SweepSummary *sweep) {
    for (size_t i = 0; i < sweep->point_count; i++) {
        const PointSummary *point = &sweep->points[i];
        if (point->verdict == VERDICT_FAILED || point->verdict == VERDICT_INCONCLUSIVE)
            return pool_format(pool, "unknown: %s %s", phrase_place(pool, sweep->sweep, point->point),
                               point->verdict == VERDICT_FAILED ? "failed" : "is inconclusive");
    }
    return "unknown: too little has been measured";
}

static const char *ceiling_text(Pool *pool, const SweepSummary *sweep) {
    const Ceiling *ceiling = &sweep->ceiling;
    const char *scale = phrase_scale(sweep->sweep);
    if (ceiling->place == CEILING_UNKNOWN)
        return why_no_ceiling(pool, sweep);
    if (ceiling->place == CEILING_IN_RANGE)
        return estimated_ceiling(pool, ceiling, scale);
    const bool is_below = ceiling->place == CEILING_BELOW_RANGE;
    const char *side = is_below ? "below the range measured" : "above the range measured";
    if (is_scale(ceiling->n.value))
        return pool_format(pool, "%s, %s", estimated_ceiling(pool, ceiling, scale), side);
    return pool_format(pool, "%s: %s = %s is %s budget", side, scale,
                       units_count(is_below ? ceiling->first_over_n : ceiling->last_within_n).text,
                       is_below ? "already over" : "still within");
}

Phrase phrase_ceiling(Pool *pool, const Run *run, const SweepSummary *sweep) {
    if (isnan(run->budget.time_s))
        return (Phrase){0};
    return qualified(pool, sweep, (Phrase){ceiling_text(pool, sweep), TONE_PLAIN},
                     "; on a wrong axis, so not production's ceiling");
}

static const char *marked(Pool *pool, const char *value, Basis basis) {
    return pool_format(pool, "%s%s", value, basis == BASIS_EXTRAPOLATED ? " (extrapolated)" : "");
}

Phrase phrase_ceiling_briefly(Pool *pool, const SweepSummary *sweep) {
    const Ceiling *ceiling = &sweep->ceiling;
    const char *text = NULL;
    if (ceiling->place != CEILING_UNKNOWN && is_scale(ceiling->n.value))
        text = ceiling->basis == BASIS_MEASURED
                   ? phrase_number(pool, ceiling->n.value)
                   : marked(pool, units_count(ceiling->n.value).text, ceiling->basis);
    else if (ceiling->place == CEILING_BELOW_RANGE)
        text = pool_format(pool, "< %s", units_count(ceiling->first_over_n).text);
    else if (ceiling->place == CEILING_ABOVE_RANGE)
        text = pool_format(pool, "> %s", units_count(ceiling->last_within_n).text);
    return qualified(pool, sweep, (Phrase){text, TONE_PLAIN}, "");
}

Verdict phrase_prediction_verdict(const Run *run, const SweepSummary *sweep) {
    if (sweep->axis.status == AXIS_DIFFERS)
        return VERDICT_NONE;
    for (size_t i = 0; i < sweep->point_count; i++)
        if (sweep->points[i].point->n == sweep->at.n && sweep->points[i].verdict != VERDICT_SKIPPED)
            return sweep->points[i].verdict;
    if (sweep->at.seconds.low > run->budget.time_s)
        return sweep->ceiling.first_over_n <= sweep->at.n || sweep->ceiling.place == CEILING_ABOVE_RANGE
                   ? VERDICT_OVER
                   : VERDICT_NONE;
    const bool is_trusted = sweep->at.basis != BASIS_EXTRAPOLATED || sweep->fit.quality == FIT_GOOD;
    return is_trusted && sweep->at.seconds.high <= run->budget.time_s ? VERDICT_UNDER : VERDICT_NONE;
}

static Tone prediction_tone(const Run *run, const SweepSummary *sweep) {
    return phrase_verdict(phrase_prediction_verdict(run, sweep)).tone;
}

Phrase phrase_prediction(Pool *pool, const Run *run, const SweepSummary *sweep) {
    const Estimate seconds = sweep->at.seconds;
    if (isnan(sweep->at.n) || !isfinite(seconds.value))
        return (Phrase){0};
    const char *range = "";
    if (seconds.low < seconds.high && isfinite(seconds.high))
        range = pool_format(pool, "; %s to %s", units_time(seconds.low).text, units_time(seconds.high).text);
    const char *share = phrase_share(pool, seconds.value / run->budget.time_s);
    const char *text =
        pool_format(pool, "%s (%s%s)%s", units_time(seconds.value).text, basis_names[sweep->at.basis], range,
                    share ? pool_format(pool, ", %s of the budget", share) : "");
    return qualified(pool, sweep, (Phrase){text, prediction_tone(run, sweep)},
                     "; on a wrong axis, so not production's cost");
}

Phrase phrase_prediction_briefly(Pool *pool, const Run *run, const SweepSummary *sweep) {
    if (isnan(sweep->at.n) || !isfinite(sweep->at.seconds.value))
        return (Phrase){0};
    const char *text = marked(pool, units_time(sweep->at.seconds.value).text, sweep->at.basis);
    return qualified(pool, sweep, (Phrase){text, prediction_tone(run, sweep)}, "");
}
