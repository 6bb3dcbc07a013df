#include "analyse/fit/exponent.h"

#include "analyse/growth.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"

static Estimate bounds_of(const Knot *knot) {
    return (Estimate){knot->level, fmin(knot->level, knot->own.low), knot->own.cost};
}

Estimate exponent_plain(const Knot *from, const Knot *to) {
    if (from == to)
        return UNKNOWN_ESTIMATE;
    return growth_between((double[]){from->n, to->n}, (Estimate[]){bounds_of(from), bounds_of(to)},
                          LESS_NOTHING);
}

/* The knot that shows start-up best: mostly the first, unless that ran cold. */
static const Knot *cheapest_before(const Knots *knots, const Knot *end) {
    const Knot *cheapest = knots->items;
    for (const Knot *knot = cheapest; knot < end; knot++)
        cheapest = CLEARLY_MORE * knot->level < cheapest->level ? knot : cheapest;
    return cheapest;
}

static bool has_grown(const Knots *knots, const Knot *knot) {
    return knot->level > CLEARLY_MORE * cheapest_before(knots, knot)->level;
}

bool exponent_shows_growth(const Knots *knots) {
    return has_grown(knots, knots_top(knots));
}

Estimate exponent_step(const Knots *knots, const Knot *from, const Knot *to) {
    const Knot *first = cheapest_before(knots, from);
    const Estimate plain = exponent_plain(from, to);
    if (from == first || !exponent_shows_growth(knots))
        return plain;
    const Estimate power =
        growth_between((double[]){first->n, from->n, to->n},
                       (Estimate[]){bounds_of(first), bounds_of(from), bounds_of(to)}, LESS_CONSTANT);
    return (Estimate){fmax(plain.value, fmin(power.value, STEEPEST_POWER)),
                      fmax(plain.low, isinf(power.low) ? plain.low : power.low),
                      fmax(plain.high, fmin(power.high, STEEPEST_POWER))};
}

/* What the points alone say, from the last three doublings of n. Those that the range lacks are NaN. */
static Estimate points_exponent(const Knots *knots) {
    const Knot *top = knots_top(knots);
    const Knot *half = knots_halved(knots, top);
    const Knot *quarter = knots_halved(knots, half);
    const Estimate last = exponent_step(knots, half, top);
    const Estimate before = exponent_step(knots, quarter, half);
    const Estimate earlier = exponent_step(knots, knots_halved(knots, quarter), quarter);

    /* A cache steepens two steps and then lets go, so a power is shown once it has lasted for three. The
     * earliest may be lost in start-up, and one that is falling at the top is taken to fall further. */
    const double lasted = fmin(fmin(last.low, before.low), (earlier.value + earlier.high) / 2);
    /* Two steps halve the noise of one, but cannot talk down what the last alone has shown. */
    const double both = quarter > knots->items ? exponent_step(knots, quarter, top).high : NAN;
    /* Until the cost has left start-up behind, a step's power may be that of its noise. */
    const double foreseen =
        has_grown(knots, half) || half == knots->items ? ruler_foreseen(before.value, earlier.value) : 1;
    return (Estimate){fmin(last.value, foreseen), fmin(lasted, 2 * last.high - before.low),
                      fmax(last.low, fmin(last.high, both))};
}

static double leading_power(const Formula *formula, double top_n) {
    return formula->power + (formula->has_log ? 1 / log(top_n) : 0);
}

/* Until the leading term has outgrown the linear one, it is the slope of the two over the last doubling. */
static double formula_exponent(const Formula *formula, double top_n) {
    const double power = leading_power(formula, top_n);
    const double slope = log2((formula->linear + formula->leading) /
                              (formula_cost(formula, top_n, top_n / 2) - formula->constant));
    return formula->linear > 0 ? slope + (power - slope) * stats_fade(formula->linear / formula->leading)
                               : power;
}

Estimate exponent_of(const FitPosterior *posterior) {
    const Knots *knots = &posterior->knots;
    const Formulas *formulas = &posterior->formulas;
    const Estimate points = points_exponent(knots);
    double value = posterior->ruler.weight * points.value;
    double error = 0;
    FOR_EACH (const Formula, formula, formulas->items, formulas->count) {
        value += formula->weight * formula_exponent(formula, knots_top(knots)->n);
        error += formula->weight * formula->power_error * NORMAL_90;
    }
    if (!exponent_shows_growth(knots))
        value = fmin(points.value, knots_slope(knots->items, knots_top(knots)));
    return growth_rounded(
        (Estimate){value, fmin(points.low, value - error), fmax(points.high, value + error)});
}

double exponent_hinted(const FitPosterior *posterior) {
    const Knot *top = knots_top(&posterior->knots);
    const Formulas *formulas = &posterior->formulas;
    double power = posterior->ruler.weight * knots_slope(knots_halved(&posterior->knots, top), top);
    FOR_EACH (const Formula, formula, formulas->items, formulas->count)
        power += formula->weight * leading_power(formula, top->n);
    return power;
}
