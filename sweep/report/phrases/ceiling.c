/* Ceilings and predictions. */
#include "report/phrases/phrases.h"

#include "base/units.h"

static bool has_whole_scales(const SweepSummary *sweep) {
    for (size_t i = 0; i < sweep->point_count; i++)
        if (sweep->points[i].point->n != floor(sweep->points[i].point->n))
            return false;
    return true;
}

static double as_scale(double n, bool is_whole, double (*rounding)(double)) {
    if (!(n > 0 && isfinite(n)))
        return NAN;
    if (!is_whole || n < 1)
        return n;
    return fabs(n - round(n)) < 1e-9 * n ? round(n) : rounding(n);
}

Estimate phrase_ceiling_n(const SweepSummary *sweep) {
    const Estimate n = sweep->ceiling.n;
    const bool is_whole = has_whole_scales(sweep);
    if (sweep->ceiling.place == CEILING_UNKNOWN)
        return UNKNOWN_ESTIMATE;
    /* A fit is never exact, so rounding it down would take 1 from a ceiling that is whole. */
    const bool is_fitted =
        sweep->ceiling.basis == BASIS_EXTRAPOLATED && round(n.value) != sweep->ceiling.first_over_n;
    return (Estimate){as_scale(n.value, is_whole, is_fitted ? round : floor),
                      as_scale(n.low, is_whole, floor), as_scale(n.high, is_whole, ceil)};
}

/* Nothing that a wrong axis says about the budget is good news. */
static Phrase qualified(Pool *pool, const SweepSummary *sweep, Phrase phrase, const char *qualification) {
    if (!phrase.text || sweep->axis.status != AXIS_DIFFERS)
        return phrase;
    return (Phrase){pool_format(pool, "%s%s", phrase.text, qualification), TONE_WARNING};
}

/* Whether a minimum that the reading at n rests on is too high, by time lost to other work. */
static bool rests_on_lost_time(const SweepSummary *sweep, double n) {
    const PointSummary *below = NULL;
    const PointSummary *above = NULL;
    for (size_t i = 0; i < sweep->point_count; i++) {
        const PointSummary *point = &sweep->points[i];
        if (!isnan(point->min) && point->point->n <= n)
            below = point;
        if (!isnan(point->min) && point->point->n >= n && !above)
            above = point;
    }
    return (below && below->is_impeded) || (above && above->is_impeded);
}

static double next_size(const SweepSummary *sweep, double n) {
    for (size_t i = 0; i < sweep->point_count; i++)
        if (sweep->points[i].point->n > n)
            return sweep->points[i].point->n;
    return NAN;
}

/* What may have moved a number that was read off the curve at n, as a further clause or as "". */
static const char *doubt(Pool *pool, const SweepSummary *sweep, double n, Basis basis) {
    const Fit *fit = &sweep->fit;
    if (basis == BASIS_EXTRAPOLATED &&
        (fit->quality == FIT_STILL_STEEPENING || fit->quality == FIT_POOR || fit->quality == FIT_FLAT))
        return pool_format(pool, "; %s", phrase_fit_quality(fit));
    if (basis == BASIS_EXTRAPOLATED && n > FURTHEST_TRUSTED * fit->high_n)
        return "; far beyond the data";
    if (rests_on_lost_time(sweep, n))
        return "; slowed by other work";
    for (size_t i = 0; basis == BASIS_INTERPOLATED && i < fit->cliff_count; i++)
        if (n > fit->cliffs[i].after_n && n < next_size(sweep, fit->cliffs[i].after_n))
            return "; at a cliff";
    return "";
}

static const char *estimated_ceiling(Pool *pool, const SweepSummary *sweep) {
    const Ceiling *ceiling = &sweep->ceiling;
    const char *scale = phrase_scale(sweep->sweep);
    const Estimate n = phrase_ceiling_n(sweep);
    const char *caveat = doubt(pool, sweep, ceiling->n.value, ceiling->basis);
    if (ceiling->basis == BASIS_MEASURED && n.high > 0)
        return pool_format(pool, "%s = %s (measured; %s is over%s)", scale, phrase_number(pool, n.value),
                           phrase_number(pool, n.high), caveat);
    const char *range = "";
    if (n.low > 0 && n.high > 0)
        range = pool_format(pool, "; %s to %s", units_count(n.low).text, units_count(n.high).text);
    else if (n.low > 0)
        range = pool_format(pool, "; %s or more", units_count(n.low).text);
    return pool_format(pool, "%s = %s (%s%s%s)", scale, units_count(n.value).text,
                       basis_names[ceiling->basis], range, caveat);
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
        return pool_format(pool, "%s%s", estimated_ceiling(pool, sweep),
                           ceiling->later_crossings > 0 ? ", the first of several crossings" : "");
    const bool is_below = ceiling->place == CEILING_BELOW_RANGE;
    const char *side = is_below ? "below the range measured" : "above the range measured";
    if (phrase_ceiling_n(sweep).value > 0)
        return pool_format(pool, "%s, %s", estimated_ceiling(pool, sweep), side);
    return pool_format(pool, "%s: %s = %s is %s budget", side, scale,
                       units_count(is_below ? ceiling->first_over_n : ceiling->last_within_n).text,
                       is_below ? "already over" : "still within");
}

static const char *dropped_frame_text(Pool *pool, const SweepSummary *sweep) {
    const DroppedFrame *dropped = &sweep->dropped_frame;
    const char *scale = phrase_scale(sweep->sweep);
    return pool_format(pool, ", by the mean tick. %s the worst tick takes %s, over %s: %s%s",
                       dropped->is_interpolated
                           ? "There, by interpolation,"
                           : pool_format(pool, "At %s = %s", scale, phrase_number(pool, dropped->n)),
                       units_time(dropped->worst_tick_s).text, units_time(dropped->limit_s).text,
                       dropped->is_sure ? "a dropped frame" : "a dropped frame, or time lost to other work",
                       isnan(dropped->steady_n) ? ""
                                                : pool_format(pool, ". Every tick fits up to %s = %s", scale,
                                                              phrase_number(pool, dropped->steady_n)));
}

Phrase phrase_ceiling(Pool *pool, const Run *run, const SweepSummary *sweep) {
    if (isnan(run_limit_of(run, sweep->sweep)) || sweep->is_falling || sweep_is_study(sweep->sweep))
        return (Phrase){0};
    Phrase phrase = {ceiling_text(pool, sweep), TONE_PLAIN};
    if (sweep->dropped_frame.n > 0 && sweep->ceiling.place != CEILING_UNKNOWN)
        phrase =
            (Phrase){pool_format(pool, "%s%s", phrase.text, dropped_frame_text(pool, sweep)), TONE_WARNING};
    return qualified(pool, sweep, phrase, "; on a wrong axis, so not production's ceiling");
}

static const char *marked(Pool *pool, const char *value, Basis basis) {
    return pool_format(pool, "%s%s", value, basis == BASIS_EXTRAPOLATED ? " (extrapolated)" : "");
}

Phrase phrase_ceiling_briefly(Pool *pool, const SweepSummary *sweep) {
    const Ceiling *ceiling = &sweep->ceiling;
    const char *text = NULL;
    const double n = phrase_ceiling_n(sweep).value;
    if (n > 0)
        text = ceiling->basis == BASIS_MEASURED ? phrase_number(pool, n)
                                                : marked(pool, units_count(n).text, ceiling->basis);
    else if (ceiling->place == CEILING_BELOW_RANGE)
        text = pool_format(pool, "< %s", units_count(ceiling->first_over_n).text);
    else if (ceiling->place == CEILING_ABOVE_RANGE)
        text = pool_format(pool, "> %s", units_count(ceiling->last_within_n).text);
    return qualified(pool, sweep, (Phrase){text, TONE_PLAIN}, "");
}

Phrase phrase_prediction(Pool *pool, const Run *run, const SweepSummary *sweep) {
    const Estimate seconds = sweep->at.cost;
    if (isnan(sweep->at.n) || !isfinite(seconds.value))
        return (Phrase){0};
    Label (*const label)(double) = metrics[sweep->sweep->metric].label;
    const char *range = "";
    if (seconds.low < seconds.high && isfinite(seconds.high))
        range = pool_format(pool, "; %s to %s", label(seconds.low).text, label(seconds.high).text);
    const double budgets = seconds.value / run_limit_of(run, sweep->sweep);
    const char *share = "";
    if (isfinite(budgets))
        share = budgets < 10
                    ? pool_format(pool, ", %s of the budget", phrase_share(pool, budgets))
                    : pool_format(pool, ", %s times the budget", phrase_number(pool, round(budgets)));
    const char *text =
        pool_format(pool, "%s (%s%s%s)%s", label(seconds.value).text, basis_names[sweep->at.basis], range,
                    doubt(pool, sweep, sweep->at.n, sweep->at.basis), share);
    return qualified(pool, sweep, (Phrase){text, phrase_verdict(sweep->at.verdict).tone},
                     "; on a wrong axis, so not production's cost");
}

Phrase phrase_prediction_briefly(Pool *pool, const SweepSummary *sweep) {
    if (isnan(sweep->at.n) || !isfinite(sweep->at.cost.value))
        return (Phrase){0};
    const char *text =
        marked(pool, phrase_metric(pool, sweep->sweep->metric, sweep->at.cost.value), sweep->at.basis);
    return qualified(pool, sweep, (Phrase){text, phrase_verdict(sweep->at.verdict).tone}, "");
}
