#include "analyse/fit.h"

#include "analyse/breaks.h"
#include "analyse/reading.h"
#include "analyse/stats.h"

enum { LEAST_KNOTS = 3 };

/* The largest n must be this many times the smallest, and the cost grow by this factor, to show a rate. */
#define LEAST_SPAN 1.3
#define LEAST_GROWTH 1.04

#define SURE_CLIFF_SCATTERS 8.0

static bool can_show_a_rate(const Knots *knots) {
    return knots->count >= LEAST_KNOTS && knots_run(knots, 0, knots->count - 1) >= log(LEAST_SPAN);
}

/* Whether the top stands above the lower half by more than the noise, and than the curve ever falls. */
static bool grows(const Knots *knots) {
    double lower[MOST_KNOTS];
    const size_t lower_count = knots->count / 2;
    double least_rise = fmax(log(LEAST_GROWTH), 4 * knots_typical_noise(knots));
    for (size_t i = 1; i < knots->count; i++)
        least_rise = fmax(least_rise, -1.5 * knots_rise(knots, i - 1, i));
    for (size_t i = 0; i < lower_count; i++)
        lower[i] = knots_rise(knots, i, knots->count - 1);
    return stats_median(lower, lower_count) > least_rise;
}

/* The last knot may be a cliff, and either end may have been disturbed. */
static void settle_ends(Pool *pool, Knots *knots, Fit *fit, FitPosterior *posterior) {
    Knots *measured = &posterior->knots;
    const Knot last = knots->items[knots->count - 1];
    const double excess = breaks_drop_end(knots, true, &posterior->shapes);
    if (excess > MOST_END_DISTURBANCE) {
        *POOL_APPEND(pool, fit->cliffs, fit->cliff_count) = (Cliff){knots->items[knots->count - 1].n, excess};
        for (size_t i = 0; i < knots->count; i++)
            knots->items[i].cost *= excess;
        posterior->follows_knots = true;
    } else if (excess > 1) {
        *POOL_APPEND(pool, fit->disturbed_n, fit->disturbed_count) = last.n;
        knots_remove(measured, measured->count - 1, 1);
        posterior->top_doubt = excess;
    }
    if (posterior->shapes.rough_share > 0.5 && fit->cliff_count == 0 &&
        breaks_drop_end(knots, false, &posterior->shapes) > 1) {
        *POOL_APPEND(pool, fit->disturbed_n, fit->disturbed_count) = measured->items[0].n;
        knots_remove(measured, 0, 1);
    }
}

/* Thinning may have left out the very point after which a cliff comes. */
static void place_cliff(const CurvePoint *points, size_t count, const Knots *knots, Cliff *cliff) {
    const Knot *above = knots->items;
    while (above->n <= cliff->after_n)
        above++;
    const double from_n = cliff->after_n;
    const CurvePoint *previous = NULL;
    double steepest = 0;
    for (size_t i = 0; i < count && points[i].n <= above->n; i++) {
        if (points[i].n < from_n || !curve_point_is_usable(&points[i]))
            continue;
        if (previous && points[i].least / previous->least > steepest) {
            steepest = points[i].least / previous->least;
            cliff->after_n = previous->n;
        }
        previous = &points[i];
    }
}

static Fit fit_knots(Pool *pool, Knots knots, bool may_break) {
    Fit fit = {.low_n = knots.items[0].n, .high_n = knots.items[knots.count - 1].n};
    if (may_break)
        breaks_find(pool, &knots, &fit);
    FitPosterior *posterior = pool_alloc(pool, 1, sizeof *posterior);
    *posterior = (FitPosterior){.knots = knots, .follows_knots = fit.cliff_count > 0, .top_doubt = 1};
    knots = breaks_above_cliffs(&knots, &fit);
    const bool has_shapes = grows(&knots) && posterior_sample(&knots, &posterior->shapes);
    if (has_shapes && may_break)
        settle_ends(pool, &knots, &fit, posterior);
    if (has_shapes && grows(&knots))
        reading_of_growth(&knots, &fit, posterior);
    else
        reading_of_level(&knots, &fit, posterior);
    fit.posterior = posterior;
    return fit;
}

/* On a curve that jumps about anyway, only a cliff far beyond its other jumps means anything. */
static bool has_doubtful_breaks(const Fit *fit) {
    for (size_t i = 0; i < fit->cliff_count; i++)
        if (log(fit->cliffs[i].factor) > SURE_CLIFF_SCATTERS * fit->posterior->noise)
            return false;
    return fit->quality == FIT_POOR && fit->cliff_count + fit->disturbed_count > 0;
}

Fit fit_curve(Pool *pool, const CurvePoint *points, size_t count) {
    const Knots knots = knots_choose(points, count);
    if (!can_show_a_rate(&knots))
        return (Fit){
            .quality = FIT_TOO_FEW_POINTS, .exponent = UNKNOWN_ESTIMATE, .low_n = NAN, .high_n = NAN};
    Fit fit = fit_knots(pool, knots, true);
    if (has_doubtful_breaks(&fit))
        fit = fit_knots(pool, knots, false);
    for (size_t i = 0; i < fit.cliff_count; i++)
        place_cliff(points, count, &fit.posterior->knots, &fit.cliffs[i]);
    stats_sort(fit.disturbed_n, fit.disturbed_count);
    return fit;
}
