#include "analyse/fit/ruler.h"

#include "analyse/stats.h"
#include "analyse/thresholds.h"

/* Outgrowing a cache adds up to this to a linear cost's slope, and is as likely to let go as to last. */
#define CACHE_SLOPE 0.4

double ruler_foreseen(double before, double earlier) {
    return isnan(before) ? INFINITY : fmax(1, before + fmax(0, before - earlier));
}

static double carry_on(const Knots *knots, const Knot *knot, double n) {
    const Knot *half = knots_halved(knots, knot);
    const Knot *quarter = knots_halved(knots, half);
    const double last = knots_slope(half, knot);
    /* Less than linear growth is mostly linear growth over a fixed cost. */
    if (last > 0 && last < 1)
        return knot->level + (n - knot->n) * (knot->level - half->level) / (knot->n - half->n);
    const double lasting = fmin(
        last, ruler_foreseen(knots_slope(quarter, half), knots_slope(knots_halved(knots, quarter), quarter)));
    /* A slope that exceeds what led up to it by a whole power lies across a jump. */
    const double slope = lasting + (last - lasting) * stats_fade(last - lasting);
    const double excess = fmax(0, slope - 1);
    return knot->level * pow(n / knot->n, slope - excess / 2 * stats_fade(excess / CACHE_SLOPE));
}

double ruler_cost(const Knots *knots, double n) {
    const Knot *first = knots->items;
    const Knot *below = knots_below(knots, n);
    if (below == knots_top(knots))
        return carry_on(knots, below, n);
    if (n >= first->n)
        return knots_join(below, below + 1, n);
    const Knot *next = knots_below(knots, fmax(2 * first->n, first[1].n));
    return fmin(first->level, knots_join(first, next, n));
}

/* The chance of a knot's cost. The slope's errors follow Cauchy's law, whose long tails allow for jumps. */
static double chance_of(const Knot *knot, double foretold, double stray) {
    const double error = log(knot->level / foretold);
    const double width = hypot(hypot(knot->noise, knot[-1].noise), stray * log(knot->n / knot[-1].n));
    return width / M_PI / (width * width + error * error);
}

Ruler ruler_weigh(const Knots *knots) {
    const Knot *first = knots->items;
    double foretold[MOST_KNOTS];
    for (size_t i = 2; i < knots->count; i++)
        foretold[i] = carry_on(knots, first + i - 1, first[i].n);
    /* Nothing foretells the first step, but that it mostly lies between flat and linear. */
    const double start = chance_of(first + 1, first->level * sqrt(first[1].n / first->n), 0.5);
    double total = 0;
    double strays = 0;
    int tried = 0;
    for (; ldexp(LEAST_EXPONENT_MARGIN, tried) < 1; tried++) {
        const double stray = ldexp(LEAST_EXPONENT_MARGIN, tried);
        double chance = start;
        for (size_t i = 2; i < knots->count; i++)
            chance *= chance_of(first + i, foretold[i], stray);
        total += chance;
        strays += chance * stray;
    }
    return (Ruler){strays / total, log(total / tried)};
}
