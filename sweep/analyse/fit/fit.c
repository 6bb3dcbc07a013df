#include "analyse/fit/fit.h"

#include "analyse/fit/cliffs.h"
#include "analyse/fit/formula.h"
#include "analyse/fit/reading.h"
#include "analyse/fit/wander.h"
#include "analyse/stats.h"

/* The largest n must be this many times the smallest to show a rate. */
#define LEAST_SPAN 1.3

/* A curve is poor if its points lie this far below earlier ones, as the root mean square of the logs. */
#define POOR_FALL 0.2

/* Cost outruns every power if its top slope is above the one, and the slope before that above the other. */
#define OUTRUNNING_SLOPE 5.5
#define STEEP_SLOPE 4.0

/* The nearest knot below `to` from which the cost at least doubles, or else the first. */
static const Knot *doubled_from(const Knots *knots, const Knot *to) {
    const Knot *from = to;
    while (from > knots->items && 2 * from->cost > to->clean)
        from--;
    return from;
}

/* Cost such as 2^n or n! gets no formula, and goes on at its top slope. One steep rise is only a cliff. */
static bool fit_outrunning(FitPosterior *posterior, Fit *fit) {
    const Knot *top = knots_top(&posterior->knots);
    const Knot *middle = doubled_from(&posterior->knots, top);
    const double slope = knots_slope(middle, top, 0);
    const double before = knots_slope(doubled_from(&posterior->knots, middle), middle, 0);
    if (!(slope > OUTRUNNING_SLOPE && before > STEEP_SLOPE && 2 * slope > before))
        return false;
    const double margin = NORMAL_90 * hypot(top->noise, middle->noise) / log(top->n / middle->n);
    posterior->candidates =
        (Candidates){{{.leading = top->cost, .power = slope, .wander = margin, .weight = 1}}, 1};
    posterior->wander = margin;
    fit->quality = FIT_STILL_STEEPENING;
    fit->outruns_powers = true;
    fit->exponent = (Estimate){slope, fmin(slope, before) - margin, fmax(slope, 2 * slope - before) + margin};
    fit->factor = NAN;
    fit->power = slope;
    return true;
}

/* Gives the likeliest formula. */
static Candidate weigh_candidates(FitPosterior *posterior) {
    Candidates *candidates = &posterior->candidates;
    const Candidate formula = formula_weigh(&posterior->knots, candidates);
    wander_weigh(&posterior->knots, candidates);
    candidates_normalise(candidates);
    double top_cost = 0;
    for (const Candidate *candidate = candidates->items; candidate < candidates->items + candidates->count;
         candidate++) {
        posterior->wandering_share += candidate->wander > 0 ? candidate->weight : 0;
        posterior->wander += candidate->weight * candidate->wander;
        top_cost += candidate->weight * (candidate->constant + candidate->linear + candidate->leading);
    }
    knots_level(&posterior->knots, top_cost);
    return formula;
}

static bool falls(const CurvePoint *points, size_t count) {
    double highest = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        highest = fmax(highest, curve_point_clean_cost(&points[i]));
        squares += pow(fmax(0, log(highest / points[i].least)), 2);
    }
    return squares > POOR_FALL * POOR_FALL * (double)count;
}

static void list_disturbed(Pool *pool, Fit *fit) {
    const Knots *knots = &fit->posterior->knots;
    for (const Knot *knot = knots->items; knot <= knots_top(knots); knot++)
        if (knot->cost > STANDS_OUT * knot->clean &&
            knot->cost > STANDS_OUT * fit_predict(fit, knot->n).value)
            *POOL_APPEND(pool, fit->disturbed_n, fit->disturbed_count) = knot->n;
}

static Fit fit_usable(Pool *pool, const CurvePoint *points, size_t count) {
    const Fit unknown = {
        .quality = FIT_TOO_FEW_POINTS, .exponent = UNKNOWN_ESTIMATE, .low_n = NAN, .high_n = NAN};
    if (count < 3 || points[count - 1].n < LEAST_SPAN * points[0].n)
        return unknown;
    FitPosterior *posterior = pool_alloc(pool, 1, sizeof *posterior);
    posterior->knots = knots_choose(points, count);
    Fit fit = {
        .quality = FIT_GOOD, .low_n = points[0].n, .high_n = points[count - 1].n, .posterior = posterior};
    if (fit_outrunning(posterior, &fit))
        return fit;
    const Candidate formula = weigh_candidates(posterior);
    if (posterior->candidates.count == 0)
        return unknown;
    reading_fill(&fit, formula);
    if (falls(points, count) || fit.exponent.value < 0)
        fit.quality = FIT_POOR;
    if (posterior->wandering_share > 0.5)
        cliffs_find(pool, points, count, &fit);
    list_disturbed(pool, &fit);
    return fit;
}

Fit fit_curve(Pool *pool, const CurvePoint *points, size_t count) {
    Pool scratch = {0};
    CurvePoint *usable = pool_alloc(&scratch, count, sizeof *usable);
    size_t usable_count = 0;
    for (size_t i = 0; i < count; i++)
        if (curve_point_is_usable(&points[i]))
            usable[usable_count++] = points[i];
    const Fit fit = fit_usable(pool, usable, usable_count);
    pool_free(&scratch);
    return fit;
}
