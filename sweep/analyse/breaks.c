#include "analyse/breaks.h"

#include "analyse/stats.h"

#define LEAST_DISTURBANCE 1.25
#define LEAST_CLIFF 1.8
#define LEAST_END_BREAK 1.4

/* The chance that an end knot is off the curve, times the density of the log of its excess. */
#define END_BREAK_ODDS 0.005

/* A break must also be this many times the noise of the minima. */
#define NOISES 6.0

enum { WIDEST_BREAK = 2, LEAST_KNOTS_LEFT = 4 };

static double slope_between(const Knots *knots, size_t from, size_t to) {
    return knots_rise(knots, from, to) / knots_run(knots, from, to);
}

/* The slopes just outside two knots, taken over at least half their distance, since the slope between close
 * knots is all noise. NaN where there is none. */
typedef struct {
    double before;
    double after;
} Sides;

static Sides sides_of(const Knots *knots, size_t from, size_t to) {
    const double reach = knots_run(knots, from, to) / (double)(2 * (to - from));
    Sides sides = {NAN, NAN};
    for (size_t i = from; i-- > 0 && isnan(sides.before);)
        if (knots_run(knots, i, from) >= reach)
            sides.before = slope_between(knots, i, from);
    for (size_t i = to + 1; i < knots->count && isnan(sides.after); i++)
        if (knots_run(knots, to, i) >= reach)
            sides.after = slope_between(knots, to, i);
    return sides;
}

/* How far the knots between two others lie above the line that joins those, or 0 if that line does not carry
 * on the curve: then the cause is a cliff or a dip. Sums of powers bend upwards, so never rise above it. */
static double bump_height(const Knots *knots, size_t from, size_t to) {
    const double slope = slope_between(knots, from, to);
    double height = INFINITY;
    for (size_t i = from + 1; i < to; i++)
        height = fmin(height, knots_rise(knots, from, i) - slope * knots_run(knots, from, i));
    if (height < log(LEAST_DISTURBANCE))
        return 0;
    const Sides sides = sides_of(knots, from, to);
    /* The top of a bend also lies above the line, but the curve does not come back down from it. */
    const double onward = isnan(sides.after) ? sides.before : sides.after;
    if (!((onward - slope_between(knots, to - 1, to)) * knots_run(knots, to - 1, to) > height / 2))
        return 0;
    const double low = isnan(sides.before) ? fmin(0, sides.after) : fmin(sides.before, sides.after);
    const double high = fmax(sides.before, sides.after);
    const double stray = fabs(slope - stats_clamp(slope, low, high)) * knots_run(knots, from, to);
    const bool falls_back = knots_rise(knots, to - 1, to) < -log(LEAST_DISTURBANCE) && slope >= low;
    return stray < height || falls_back ? height : 0;
}

static bool remove_highest_bump(Pool *pool, Knots *knots, size_t width, Fit *fit) {
    size_t first = 0;
    double highest = NOISES * knots_typical_noise(knots);
    for (size_t from = 0; from + width + 1 < knots->count; from++) {
        const double height = bump_height(knots, from, from + width + 1);
        if (height > highest) {
            highest = height;
            first = from + 1;
        }
    }
    if (first == 0)
        return false;
    for (size_t i = first; i < first + width; i++)
        *POOL_APPEND(pool, fit->disturbed_n, fit->disturbed_count) = knots->items[i].n;
    knots_remove(knots, first, width);
    return true;
}

void breaks_remove_disturbed(Pool *pool, Knots *knots, Fit *fit) {
    /* If more than a third look disturbed, it is the curve that is irregular. */
    const size_t least_left = (size_t)fmax(LEAST_KNOTS_LEFT, ceil((double)knots->count * 2 / 3));
    for (size_t width = 1; width <= WIDEST_BREAK; width++)
        while (knots->count >= least_left + width && remove_highest_bump(pool, knots, width, fit))
            ;
}

/* The log of the jump from one knot to another, beyond the growth on either side; 0 if it is no cliff. */
static double jump_between(const Knots *knots, size_t from, size_t to) {
    const double run = knots_run(knots, from, to);
    const double rise = knots_rise(knots, from, to);
    const double least = fmax(log(LEAST_CLIFF), NOISES * knots_typical_noise(knots));
    if (rise < least)
        return 0;
    const Sides sides = sides_of(knots, from, to);
    if (isnan(sides.after))
        return 0;
    const double steeper = fmax(0, fmax(sides.before, sides.after));
    const double gentler = fmin(sides.before, sides.after);
    const double jump = rise - steeper * run;
    /* A fall beside the jump, or later, shows a dip or a bump instead. */
    if (jump < least || -gentler * run > jump / 2 || (steeper - gentler) * run > 1.5 * jump)
        return 0;
    for (size_t i = to + 1; i < knots->count; i++)
        if (knots_rise(knots, to, i) < -jump / 2)
            return 0;
    return rise - (steeper + fmax(0, gentler)) / 2 * run;
}

void breaks_find_cliffs(Pool *pool, Knots *knots, Fit *fit) {
    for (size_t from = 0; from + 1 < knots->count; from++) {
        double jump = jump_between(knots, from, from + 1);
        /* A knot half way up hides the cliff from both its steps, and belongs to neither side. */
        if (jump == 0 && from > 0 && from + 2 < knots->count &&
            jump_between(knots, from + 1, from + 2) == 0 &&
            jump_between(knots, from, from + 2) > 2 * log(LEAST_CLIFF)) {
            jump = jump_between(knots, from, from + 2);
            knots_remove(knots, from + 1, 1);
        }
        if (jump > 0)
            *POOL_APPEND(pool, fit->cliffs, fit->cliff_count) = (Cliff){knots->items[from].n, exp(jump)};
    }
}

Knots breaks_above_cliffs(const Knots *knots, const Fit *fit) {
    Knots above = *knots;
    for (size_t cliff = 0; cliff < fit->cliff_count; cliff++) {
        size_t below = 0;
        while (above.items[below].n <= fit->cliffs[cliff].after_n)
            above.items[below++].cost *= fit->cliffs[cliff].factor;
        if (above.count - below >= LEAST_KNOTS_LEFT)
            knots_remove(&above, 0, below);
    }
    return above;
}

double breaks_drop_end(Knots *knots, bool is_last, Shapes *shapes) {
    if (knots->count < LEAST_KNOTS_LEFT)
        return 1;
    const size_t end = is_last ? knots->count - 1 : 0;
    const size_t from = is_last ? end - 1 : end;
    const Sides sides = sides_of(knots, from, from + 1);
    const double slope = slope_between(knots, from, from + 1);
    const double kink =
        (is_last ? slope - sides.before : sides.after - slope) * knots_run(knots, from, from + 1);
    if (!(kink > log(LEAST_END_BREAK)))
        return 1;

    Knots others = *knots;
    knots_remove(&others, end, 1);
    Shapes without;
    if (!posterior_sample(&others, &without) || without.probability * END_BREAK_ODDS < shapes->probability)
        return 1;
    double costs[SHAPE_COUNT];
    for (size_t i = 0; i < SHAPE_COUNT; i++)
        costs[i] = shape_cost(&without.items[i], without.top_n, knots->items[end].n);
    const double excess = knots->items[end].cost / stats_median(costs, SHAPE_COUNT);
    const double least_excess = others.count < LEAST_KNOTS_LEFT ? MOST_END_DISTURBANCE : LEAST_END_BREAK;
    if (!(excess > least_excess && knots->items[end].cost > stats_quantile(costs, SHAPE_COUNT, 0.95)))
        return 1;
    *knots = others;
    *shapes = without;
    return excess;
}
