#include "analyse/crossing.h"

#include "analyse/points.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"
#include "base/units.h"

typedef struct {
    const Run *run;
    const SweepSummary *summary;
    double limit;
    Track minima; /* less the time that was surely lost, as the verdicts go by */
    Track lows;   /* less the most that may have been */
} CostCurve;

/* How far a minimum may move when it is measured again. */
static double point_margin(const PointSummary *point) {
    if (point->cost.count < 2 || !(point->min > 0))
        return UNMEASURED_MARGIN;
    return fmax(LEAST_MARGIN, 2 * log(point->mean / point->min) / (double)point->cost.count);
}

/* The log of the factor by which the curve may leave the straight line from minima[step] to the next, a
 * share of the way along: thrice what a parabola with the neighbours' slopes would, and the ends' noise. */
static double chord_margin(const CostCurve *curve, size_t step, double share) {
    const Track *minima = &curve->minima;
    const double slope = track_slope(minima, step);
    const double before = step > 0 ? track_slope(minima, step - 1) : NAN;
    const double bend = fmax(fabs(before - slope), fabs(track_slope(minima, step + 1) - slope));
    double noise = 0;
    for (size_t i = 0; i < curve->summary->point_count; i++) {
        const PointSummary *point = &curve->summary->points[i];
        if (point->point->n == minima->n[step] || point->point->n == minima->n[step + 1])
            noise = fmax(noise, point_margin(point));
    }
    const double width = minima->n[step] > 0 ? log(minima->n[step + 1] / minima->n[step]) : 1;
    return noise + 1.5 * (isnan(bend) ? 1 : bend) * width * share * (1 - share);
}

static bool has_cliff(const Fit *fit, double from_n, double to_n) {
    for (size_t i = 0; i < fit->cliff_count; i++)
        if (fit->cliffs[i].after_n >= from_n && fit->cliffs[i].after_n < to_n)
            return true;
    return false;
}

/* The share of the curve at n, or at its nearest end, that cannot be lost time. */
static double sure_share(const CostCurve *curve, double n) {
    const Track *minima = &curve->minima;
    const double near_n = minima->count > 0 ? stats_clamp(n, minima->n[0], minima->n[minima->count - 1]) : n;
    return fmin(1, track_at(&curve->lows, near_n) / track_at(minima, near_n));
}

static Estimate interpolate_crossing(const CostCurve *curve, const PointSummary *within,
                                     const PointSummary *over) {
    const Fit *fit = &curve->summary->fit;
    const double budget_s = curve->limit;
    const double low_n = within->point->n;
    const double high_n = over->point->n;
    const bool is_cut = isnan(over->min);
    const double share =
        track_share(within->cost.high, is_cut ? over->point->cut_s : over->cost.high, budget_s);
    const double n = stats_clamp(track_blend(low_n, high_n, share), low_n, high_n);
    if (is_cut) {
        /* The line to a lower bound is too shallow, so the fit may know better. */
        const double fitted_n = fit_solve(fit, budget_s).value;
        return (Estimate){fmax(low_n, fmin(n, fitted_n)), low_n, high_n};
    }
    const size_t step = stats_first_at_least(curve->minima.n, curve->minima.count, low_n);
    const double slope = track_slope(&curve->minima, step);
    if (!(slope > 0) || curve->minima.n[step + 1] != high_n || has_cliff(fit, low_n, high_n) ||
        points_is_set_aside(curve->summary, low_n) || points_is_set_aside(curve->summary, high_n))
        return (Estimate){n, low_n, high_n};
    const Estimate crossing = stats_within_factor(n, chord_margin(curve, step, share) / slope);
    return (Estimate){n, fmax(crossing.low, low_n),
                      fmin(crossing.high / pow(sure_share(curve, n), 1 / slope), high_n)};
}

/* The fit's crossing, which the points show to lie from low_n to high_n. */
static Estimate extrapolate_crossing(const CostCurve *curve, double low_n, double high_n) {
    const Estimate n = fit_solve(&curve->summary->fit, curve->limit);
    if (curve->summary->fit.quality == FIT_FLAT || !(n.value > 0 && n.value <= LARGEST_SCALE))
        return UNKNOWN_ESTIMATE;
    return (Estimate){stats_clamp(n.value, low_n, high_n), stats_clamp(n.low, low_n, high_n),
                      n.high <= LARGEST_SCALE ? stats_clamp(n.high, low_n, high_n) : NAN};
}

static size_t count_later_crossings(const SweepSummary *summary, const PointSummary *first_over) {
    size_t crossings = 0;
    bool is_over = true;
    for (const PointSummary *point = first_over; point < summary->points + summary->point_count; point++) {
        if (is_over ? verdict_is_within(point->verdict) : point->verdict == VERDICT_OVER) {
            is_over = !is_over;
            crossings++;
        }
    }
    return crossings;
}

/* Whether a point failed at a size above low_n and up to high_n. */
static bool has_failure(const SweepSummary *summary, double low_n, double high_n) {
    for (size_t i = 0; i < summary->point_count; i++) {
        const PointSummary *point = &summary->points[i];
        if (point->verdict == VERDICT_FAILED && point->point->n > low_n && point->point->n <= high_n)
            return true;
    }
    return false;
}

static Ceiling find_ceiling(const CostCurve *curve) {
    const SweepSummary *summary = curve->summary;
    const PointSummary *within = NULL;
    const PointSummary *over = NULL;
    Verdict doubt = VERDICT_NONE; /* the worst point since the last one within budget */
    for (size_t i = 0; i < summary->point_count && !over; i++) {
        const PointSummary *point = &summary->points[i];
        if (verdict_is_within(point->verdict)) {
            within = point;
            doubt = VERDICT_NONE;
        } else if (point->verdict == VERDICT_OVER) {
            over = point;
        } else if (point->verdict != VERDICT_SKIPPED && point->verdict > doubt) {
            doubt = point->verdict;
        }
    }
    Ceiling ceiling = {.place = CEILING_UNKNOWN,
                       .n = UNKNOWN_ESTIMATE,
                       .basis = BASIS_EXTRAPOLATED,
                       .last_within_n = within ? within->point->n : NAN,
                       .first_over_n = over ? over->point->n : NAN,
                       .later_crossings = over ? count_later_crossings(summary, over) : 0};
    if (within && over && doubt != VERDICT_FAILED) {
        const bool was_searched = curve->run->plan.kind == RUN_CEILING;
        ceiling.place = CEILING_IN_RANGE;
        ceiling.basis = was_searched ? BASIS_MEASURED : BASIS_INTERPOLATED;
        ceiling.n = was_searched ? (Estimate){within->point->n, within->point->n, over->point->n}
                                 : interpolate_crossing(curve, within, over);
    } else if (over && doubt == VERDICT_NONE) {
        ceiling.place = CEILING_BELOW_RANGE;
        /* Only a curve that passes through the first point can say what comes before it. */
        if (summary->fit.quality != FIT_POOR && !points_is_set_aside(curve->summary, over->point->n))
            ceiling.n = extrapolate_crossing(curve, 0, over->point->n);
    } else if (within && doubt == VERDICT_NONE && !has_failure(summary, curve->minima.n[0], INFINITY)) {
        ceiling.place = CEILING_ABOVE_RANGE;
        ceiling.n = extrapolate_crossing(curve, within->point->n, LARGEST_SCALE);
    }
    return ceiling;
}

/* A point that the fit doubts still decides the ceiling if it is over budget, so predictions heed it too. */
static bool is_disturbed_and_over(const CostCurve *curve, size_t index) {
    return points_is_set_aside(curve->summary, curve->minima.n[index]) &&
           curve->minima.values[index] > curve->limit;
}

static Estimate interpolate_time(const CostCurve *curve, size_t step, double n) {
    const Fit *fit = &curve->summary->fit;
    const Track *minima = &curve->minima;
    const double low_n = minima->n[step];
    const double high_n = minima->n[step + 1];
    const double seconds = track_at(minima, n);
    if (has_cliff(fit, low_n, high_n) || is_disturbed_and_over(curve, step) ||
        is_disturbed_and_over(curve, step + 1))
        return (Estimate){seconds, fmin(seconds, fmin(minima->values[step], minima->values[step + 1])),
                          fmax(seconds, fmax(minima->values[step], minima->values[step + 1]))};
    if (points_is_set_aside(curve->summary, low_n) || points_is_set_aside(curve->summary, high_n))
        return fit_predict(fit, n);
    return stats_within_factor(seconds, chord_margin(curve, step, track_share(low_n, high_n, n)));
}

static Estimate extrapolate_time(const CostCurve *curve, double n) {
    const Fit *fit = &curve->summary->fit;
    Estimate seconds = fit_predict(fit, n);
    if (!isfinite(seconds.high))
        return UNKNOWN_ESTIMATE;
    const size_t last = curve->minima.count - 1;
    if (n > curve->minima.n[last] && curve->minima.values[last] > curve->limit) {
        seconds.value *= fmax(1, curve->minima.values[last] / fit_predict(fit, curve->minima.n[last]).value);
        seconds.high = fmax(seconds.high, seconds.value);
    }
    return seconds;
}

/* Raises the time at n to what runs that were cut short had already taken, in the gap between the minima
 * that n lies in. `above` is the first minimum beyond that gap. */
static Estimate heed_cut_runs(const CostCurve *curve, size_t above, double n, Estimate seconds) {
    const Track *minima = &curve->minima;
    const double low_n = above > 0 ? minima->n[above - 1] : 0;
    const double high_n = above < minima->count ? minima->n[above] : INFINITY;
    for (size_t i = 0; i < curve->summary->point_count && !isnan(seconds.value); i++) {
        const Point *point = curve->summary->points[i].point;
        const Cost *cost = &curve->summary->points[i].cost;
        const double bound_s = cost->low;
        if (cost->basis != BASIS_CUT_SHORT || !(bound_s > 0) || point->n <= low_n || point->n >= high_n)
            continue;
        if (point->n <= n) {
            /* A bound above the whole interval shows that the curve no longer holds there. */
            if (bound_s > seconds.high)
                return UNKNOWN_ESTIMATE;
            seconds = (Estimate){fmax(seconds.value, bound_s), fmax(seconds.low, bound_s), seconds.high};
        } else if (above > 0 && !(bound_s <= fit_predict(&curve->summary->fit, point->n).high)) {
            /* The cost leaves the curve somewhere in the gap, as at a cliff. */
            const double line_s =
                track_blend(minima->values[above - 1], point->cut_s, track_share(low_n, point->n, n));
            seconds.value = fmax(seconds.value, line_s);
            seconds.high = fmax(fmax(seconds.high, seconds.value), point->cut_s);
            break;
        }
    }
    return seconds;
}

/* Nothing is predicted between a failed size and the next that worked, or beyond the range after one. */
static bool is_past_a_failure(const CostCurve *curve, size_t above, double n) {
    const Track *minima = &curve->minima;
    const size_t from = above < minima->count ? above : 1;
    return has_failure(curve->summary, above > 0 ? minima->n[from - 1] : -INFINITY, n);
}

static Prediction predict(const CostCurve *curve, double n) {
    const SweepSummary *summary = curve->summary;
    const double seconds = track_at(&curve->minima, n);
    Prediction at = {n, UNKNOWN_ESTIMATE, isnan(seconds) ? BASIS_EXTRAPOLATED : BASIS_INTERPOLATED,
                     VERDICT_NONE, NULL};
    FOR_EACH (const PointSummary, point, summary->points, summary->point_count)
        if (point->point->n == n && point->verdict != VERDICT_SKIPPED &&
            (!at.point || point->cost.high == seconds))
            at.point = point;
    const size_t above = stats_first_at_least(curve->minima.n, curve->minima.count, n);
    if (at.point && !isnan(at.point->min)) {
        at.basis = BASIS_MEASURED;
        at.cost = stats_within_factor(at.point->min, point_margin(at.point));
        at.cost.low = fmin(at.cost.low, at.point->cost.low);
    } else if (!isnan(n) && !is_past_a_failure(curve, above, n)) {
        at.cost = isnan(seconds) ? extrapolate_time(curve, n) : interpolate_time(curve, above - 1, n);
        at.cost.low *= sure_share(curve, n);
        at.cost = heed_cut_runs(curve, above, n, at.cost);
    }
    return at;
}

/* A size that was not tried has the judge's verdict only if the ceiling and the fit bear it out. */
static Verdict judge_prediction(const SweepSummary *summary, double budget_s) {
    const Prediction *at = &summary->at;
    const Ceiling *ceiling = &summary->ceiling;
    if (at->point || !isfinite(at->cost.value))
        return at->point ? at->point->verdict : VERDICT_NONE;
    const Verdict verdict = estimate_judge(at->cost, budget_s);
    const bool is_past_first_over = at->n >= ceiling->first_over_n;
    const bool is_past_ceiling = ceiling->place == CEILING_UNKNOWN
                                     ? !(at->n <= ceiling->last_within_n)
                                     : at->n > ceiling->n.value || is_past_first_over;
    if (verdict == VERDICT_OVER && !is_past_first_over && ceiling->place != CEILING_ABOVE_RANGE)
        return VERDICT_INCONCLUSIVE;
    if (verdict == VERDICT_UNDER &&
        (is_past_ceiling || (at->basis == BASIS_EXTRAPOLATED && summary->fit.quality != FIT_GOOD)))
        return VERDICT_INCONCLUSIVE;
    return verdict;
}

void crossing_read(const Run *run, SweepSummary *summary) {
    if (sweep_is_study(summary->sweep) || summary->is_falling) {
        summary->ceiling = (Ceiling){CEILING_UNKNOWN, UNKNOWN_ESTIMATE, BASIS_EXTRAPOLATED, NAN, NAN, 0};
        summary->at = (Prediction){.n = NAN, .cost = UNKNOWN_ESTIMATE, .basis = BASIS_EXTRAPOLATED};
        return;
    }
    Pool scratch = {0};
    CostCurve curve = {run, summary, run_limit_of(run, summary->sweep),
                       track_with_room(&scratch, summary->point_count),
                       track_with_room(&scratch, summary->point_count)};
    FOR_EACH (const PointSummary, point, summary->points, summary->point_count) {
        track_add(&curve.minima, point->point->n, isnan(point->min) ? NAN : point->cost.high);
        track_add(&curve.lows, point->point->n, isnan(point->min) ? NAN : point->cost.low);
    }
    summary->ceiling = find_ceiling(&curve);
    summary->at = predict(&curve, run->plan.budget.at);
    summary->at.verdict = judge_prediction(summary, curve.limit);
    pool_free(&scratch);
}
