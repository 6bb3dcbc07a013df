#include "analyse/fit/fit.h"

#include "analyse/fit/breaks.h"
#include "analyse/fit/reading.h"
#include "analyse/fit/steep.h"
#include "analyse/stats.h"

enum { LEAST_KNOTS = 3 };

/* The largest n must be this many times the smallest, and the cost grow by this factor, to show a rate. */
#define LEAST_SPAN 1.3
#define LEAST_GROWTH 1.04

/* Knots that are close together may show no growth and yet not be flat. */
#define MOST_FLAT_SLOPE 0.25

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

/* A first knot far above the second, as after a cold start, would hide that the others grow. */
static void drop_cold_start(Pool *pool, Knots *knots, Fit *fit) {
    if (knots->count <= LEAST_KNOTS + 1 || knots_rise(knots, 1, 0) < log(MOST_END_DISTURBANCE) ||
        knots_rise(knots, 2, 1) > log(LEAST_GROWTH))
        return;
    Knots others = *knots;
    knots_remove(&others, 0, 1);
    if (grows(knots) || !grows(&others))
        return;
    *POOL_APPEND(pool, fit->disturbed_n, fit->disturbed_count) = knots->items[0].n;
    *knots = others;
}

/* Puts back the disturbed knots that come just before the last of `measured`. False if there are none. */
static bool restore_top(const Knots *all, Knots *measured, Fit *fit) {
    const Knot last = measured->items[measured->count - 1];
    const double from_n = measured->items[measured->count - 2].n;
    size_t kept = 0;
    for (size_t i = 0; i < fit->disturbed_count; i++)
        if (fit->disturbed_n[i] < from_n)
            fit->disturbed_n[kept++] = fit->disturbed_n[i];
    if (kept == fit->disturbed_count)
        return false;
    fit->disturbed_count = kept;
    measured->count--;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].n > from_n && all->items[i].n <= last.n)
            measured->items[measured->count++] = all->items[i];
    return true;
}

/* The last knot may be a cliff, and either end may have been disturbed. If the knot before the last lies high
 * too, they bear each other out: the curve has taken a step, too small to be called a cliff. */
static void settle_ends(Pool *pool, const Knots *all, Knots *knots, Fit *fit, FitPosterior *posterior) {
    Knots *measured = &posterior->knots;
    const Knot last = knots->items[knots->count - 1];
    const double excess = breaks_drop_end(knots, true, &posterior->shapes);
    const bool is_cliff = excess > MOST_END_DISTURBANCE;
    if (is_cliff)
        *POOL_APPEND(pool, fit->cliffs, fit->cliff_count) = (Cliff){knots->items[knots->count - 1].n, excess};
    if (is_cliff || (excess > 1 && restore_top(all, measured, fit))) {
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

/* Whether all the growth is a small rise at the last knot or two. */
static bool only_rises_at_the_top(const Knots *knots) {
    Knots below = *knots;
    below.count = knots->count > LEAST_KNOTS ? knots->count - 2 : 2;
    const size_t end = below.count - 1;
    return knots_rise(knots, end, knots->count - 1) < log(MOST_END_DISTURBANCE) && !grows(&below) &&
           knots_rise(knots, 0, end) < MOST_FLAT_SLOPE * knots_run(knots, 0, end);
}

static Fit fit_knots(Pool *pool, const Knots *all, bool may_break) {
    Knots knots = *all;
    Fit fit = {.low_n = knots.items[0].n, .high_n = knots.items[knots.count - 1].n};
    if (may_break) {
        drop_cold_start(pool, &knots, &fit);
        breaks_find(pool, &knots, &fit);
    }
    FitPosterior *posterior = pool_alloc(pool, 1, sizeof *posterior);
    *posterior = (FitPosterior){.knots = knots, .follows_knots = fit.cliff_count > 0, .top_doubt = 1};
    knots = breaks_above_cliffs(&knots, &fit);
    const bool has_shapes = grows(&knots) && posterior_sample(&knots, &posterior->shapes);
    if (has_shapes && may_break)
        settle_ends(pool, all, &knots, &fit, posterior);
    if (has_shapes && grows(&knots)) {
        reading_of_growth(&knots, &fit, posterior);
        if (only_rises_at_the_top(&knots))
            reading_doubt_growth(&knots, &fit);
    } else {
        reading_of_level(&knots, &fit, posterior);
    }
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
    Fit fit = fit_knots(pool, &knots, true);
    if (has_doubtful_breaks(&fit))
        fit = fit_knots(pool, &knots, false);
    if (steep_outruns(&knots, &fit))
        return steep_fit(pool, &knots);
    for (size_t i = 0; i < fit.cliff_count; i++)
        place_cliff(points, count, &fit.posterior->knots, &fit.cliffs[i]);
    stats_sort(fit.disturbed_n, fit.disturbed_count);
    return fit;
}
