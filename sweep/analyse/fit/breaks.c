#include "analyse/fit/breaks.h"

#include "analyse/stats.h"

#include <stdlib.h>
#include <string.h>

/* The least factors that are worth a name. A break must also be NOISES times the noise of the minima. */
#define LEAST_DISTURBANCE 1.25
#define LEAST_END_DISTURBANCE 1.35
#define LEAST_CLIFF 1.8
#define NOISES 5.0

/* The chance of each kind of break, times the density of the log of its size. A cliff's is generous, as the
 * curves on its two sides are judged apart and each pays for its own shape. */
#define DISTURBANCE_ODDS 0.03
#define END_DISTURBANCE_ODDS 0.02
#define CLIFF_ODDS 0.05

/* A suspect step is judged on this many knots to either side, and only so many steps are. */
enum { REACH = 5, MOST_SUSPECTS = 6, LEAST_KNOTS_LEFT = 4 };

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

/* How much more a step rises than the next one would suggest, in log cost. Sums of powers only ever bend
 * upwards, so any such excess is noise or a break. */
static double suspicion_of(const Knots *knots, size_t from) {
    const Sides sides = sides_of(knots, from, from + 1);
    const double run = knots_run(knots, from, from + 1);
    const double rise = knots_rise(knots, from, from + 1);
    return rise - sides.after * run > 0 && rise > 0 ? rise - fmax(-1 / run, sides.after) * run : 0;
}

/* How far the knots between two others lie above the line that joins those, in log cost. */
static double bump_height(const Knots *knots, size_t from, size_t to) {
    const double slope = slope_between(knots, from, to);
    double height = INFINITY;
    for (size_t i = from + 1; i < to; i++)
        height = fmin(height, knots_rise(knots, from, i) - slope * knots_run(knots, from, i));
    return height;
}

/* The log of the jump from one knot to another, beyond the growth on either side; 0 if it is not kept up. */
static double jump_between(const Knots *knots, size_t from, size_t to) {
    const Sides sides = sides_of(knots, from, to);
    const double run = knots_run(knots, from, to);
    const double gentler = fmin(sides.before, sides.after);
    const double steeper = fmax(sides.before, sides.after);
    const double jump = knots_rise(knots, from, to) - (fmax(0, gentler) + fmax(0, steeper)) / 2 * run;
    const double resumed = to + 2 < knots->count ? slope_between(knots, to + 1, to + 2) : NAN;
    /* A fall beside the jump, or a slack step after it, shows a dip or a bump instead. */
    const double slack =
        fmax(-gentler, fmax(sides.before - sides.after, (resumed - sides.after) * 0.8)) * run;
    if (isnan(sides.after) || slack > jump / 2)
        return 0;
    for (size_t i = to + 1; i < knots->count; i++)
        if (knots_rise(knots, to, i) < -jump / 2)
            return 0;
    return jump;
}

/* The knots from `first` up to `end`. */
static Knots slice(const Knots *knots, size_t first, size_t end) {
    Knots part = {.count = end - first, .is_noise_measured = knots->is_noise_measured};
    memcpy(part.items, &knots->items[first], part.count * sizeof(Knot));
    return part;
}

static double probability_of(const Knots *knots, size_t first, size_t end) {
    const Knots part = slice(knots, first, end);
    return part.count > 1 ? posterior_probability(&part) : 1;
}

/* One account of a suspect step: some knots after it are set aside, and then a cliff may follow. */
typedef struct {
    size_t set_aside;
    double jump;
    double probability;
} Account;

static Account as_disturbance(const Knots *window, size_t from, size_t width, double least) {
    const size_t to = from + width + 1;
    if (to >= window->count || bump_height(window, from, to) < least)
        return (Account){0};
    Knots others = *window;
    knots_remove(&others, from + 1, width);
    return (Account){width, 0, pow(DISTURBANCE_ODDS, (double)width) * posterior_probability(&others)};
}

/* A knot half way up a cliff belongs to neither side. */
static Account as_cliff(const Knots *window, size_t from, size_t half_way, double least) {
    const size_t to = from + half_way + 1;
    const double jump = to < window->count ? jump_between(window, from, to) : 0;
    if (jump < (double)(half_way + 1) * fmax(least, log(LEAST_CLIFF)) ||
        (half_way > 0 && (from == 0 || fmin(knots_rise(window, from, from + 1),
                                            knots_rise(window, from + 1, to)) < jump / 4)))
        return (Account){0};
    const double odds = CLIFF_ODDS * pow(DISTURBANCE_ODDS, (double)half_way);
    return (Account){half_way, jump,
                     odds * probability_of(window, 0, from + 1) * probability_of(window, to, window->count)};
}

static bool has_cliff_after(const Fit *fit, double n) {
    for (size_t i = 0; i < fit->cliff_count; i++)
        if (fit->cliffs[i].after_n == n)
            return true;
    return false;
}

static void judge_step(Pool *pool, Knots *knots, size_t step, size_t spare, Fit *fit) {
    size_t first = step;
    size_t last = step + 1;
    while (first > 0 && step - first < REACH && !has_cliff_after(fit, knots->items[first - 1].n))
        first--;
    while (last + 1 < knots->count && last - step < REACH && !has_cliff_after(fit, knots->items[last].n))
        last++;
    const Knots window = slice(knots, first, last + 1);
    const size_t from = step - first;
    const double least = NOISES * knots_typical_noise(knots);
    const double least_bump = fmax(least, log(LEAST_DISTURBANCE) / 2);
    const Account accounts[] = {as_disturbance(&window, from, 1, least_bump),
                                as_disturbance(&window, from, 2, least_bump),
                                as_cliff(&window, from, 0, least), as_cliff(&window, from, 1, least),
                                from > 0 ? as_cliff(&window, from - 1, 1, least) : (Account){0}};
    const Account *best = NULL;
    for (size_t i = 0; i < COUNT_OF(accounts); i++)
        if (accounts[i].set_aside <= spare && accounts[i].probability > (best ? best->probability : 0))
            best = &accounts[i];
    if (!best || best->probability < posterior_probability(&window))
        return;
    step -= best == &accounts[COUNT_OF(accounts) - 1] ? 1 : 0;
    if (best->jump > 0)
        *POOL_APPEND(pool, fit->cliffs, fit->cliff_count) = (Cliff){knots->items[step].n, exp(best->jump)};
    for (size_t i = 1; best->jump == 0 && i <= best->set_aside; i++)
        *POOL_APPEND(pool, fit->disturbed_n, fit->disturbed_count) = knots->items[step + i].n;
    knots_remove(knots, step + 1, best->set_aside);
}

static int by_place(const void *a, const void *b) {
    return ((const Cliff *)a)->after_n < ((const Cliff *)b)->after_n ? -1 : 1;
}

void breaks_find(Pool *pool, Knots *knots, Fit *fit) {
    /* If more than a third look disturbed, it is the curve that is irregular. */
    const size_t least_left = (size_t)fmax(LEAST_KNOTS_LEFT, ceil((double)knots->count * 2 / 3));
    const double least = fmax(log(LEAST_DISTURBANCE), NOISES * knots_typical_noise(knots));
    double judged_n[MOST_SUSPECTS];
    for (size_t round = 0; round < MOST_SUSPECTS; round++) {
        size_t suspect = NOT_FOUND;
        double most = least;
        for (size_t step = 0; step + 2 < knots->count; step++) {
            bool is_new = !has_cliff_after(fit, knots->items[step].n);
            for (size_t i = 0; i < round; i++)
                is_new &= judged_n[i] != knots->items[step].n;
            const double suspicion = is_new ? suspicion_of(knots, step) : 0;
            suspect = suspicion > most ? step : suspect;
            most = fmax(most, suspicion);
        }
        if (suspect == NOT_FOUND)
            break;
        judged_n[round] = knots->items[suspect].n;
        judge_step(pool, knots, suspect, knots->count > least_left ? knots->count - least_left : 0, fit);
    }
    if (fit->cliff_count > 1)
        qsort(fit->cliffs, fit->cliff_count, sizeof *fit->cliffs, by_place);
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
    if (!(kink > log(LEAST_END_DISTURBANCE)))
        return 1;

    Knots others = *knots;
    knots_remove(&others, end, 1);
    Shapes without;
    if (!posterior_sample(&others, &without) ||
        without.probability * END_DISTURBANCE_ODDS < shapes->probability)
        return 1;
    double costs[SHAPE_COUNT];
    for (size_t i = 0; i < SHAPE_COUNT; i++)
        costs[i] = shape_cost(&without.items[i], without.top_n, knots->items[end].n);
    const double excess = knots->items[end].cost / stats_median(costs, SHAPE_COUNT);
    const double least_excess =
        others.count < LEAST_KNOTS_LEFT ? MOST_END_DISTURBANCE : LEAST_END_DISTURBANCE;
    if (!(excess > least_excess && knots->items[end].cost > stats_quantile(costs, SHAPE_COUNT, 0.95)))
        return 1;
    *knots = others;
    *shapes = without;
    return excess;
}
