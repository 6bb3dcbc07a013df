#include "analyse/fit/reading.h"

#include "analyse/stats.h"

/* No real curve is exactly of the family, however well its points fit. */
#define LEAST_EXPONENT_MARGIN 0.02

/* Growth under start-up has been seen once it is this share of it at the top, and at a quarter of that size.
 */
#define SEEN_AT_TOP 0.06
#define SEEN_BELOW 0.004

/* An exponent below this is flat, and a power this far above the exponent is a suspicion. */
#define FLAT_EXPONENT 0.05
#define SUSPECTED_EXCESS 0.25

static double leading_power(const Candidate *candidate, double top_n) {
    return candidate->power + (candidate->has_log ? 1 / log(top_n) : 0);
}

/* A wandering power is no more than the last two doublings show, and no less than a slope on which they
 * agree. */
static double lasting_power(const Knots *knots, const Candidate *candidate) {
    const Knot *top = knots_top(knots);
    const Knot *quarter = knots_below(knots, top->n / 4);
    const double both = knots_slope(quarter, top, 0);
    const double last = knots_slope(knots_below(knots, top->n / 2), top, 0);
    const double power = fmin(candidate->power,
                              fmax(both, knots_slope(quarter, top, candidate->constant)) + candidate->wander);
    return power + fmax(0, last - power) * stats_fade(2 * (last - both) / SUSPECTED_EXCESS, 4);
}

/* The power, as far as it has been seen. Until it has outgrown the linear term, or lasted for two doublings,
 * or risen clear of start-up, the exponent is the slope that was seen instead. */
static double seen_exponent(const Knots *knots, const Candidate *candidate) {
    const Knot *top = knots_top(knots);
    const double start_up = candidate->constant;
    const double growing = candidate->linear + candidate->leading;
    const double half = candidate_cost(candidate, top->n, top->n / 2);
    double exponent = leading_power(candidate, top->n);
    if (candidate->linear > 0) {
        const double slope = log2(growing / (half - start_up));
        exponent += (slope - exponent) * stats_fade(candidate->leading / candidate->linear, 6);
    }
    const Knot *quarter = knots_below(knots, top->n / 4);
    if (candidate->wander > 0)
        exponent = lasting_power(knots, candidate);
    if (!(start_up > 0))
        return exponent;
    const double below = candidate->wander > 0 ? quarter->level - knots->items[0].level
                                               : candidate_cost(candidate, top->n, top->n / 4) - start_up;
    const double unseen =
        fmax(stats_fade(fmax(0, top->level - knots->items[0].level) / start_up / SEEN_AT_TOP, 6),
             stats_fade(fmax(0, below) / start_up / SEEN_BELOW, 2));
    return exponent + (fmin(exponent, knots_slope(quarter, top, 0)) - exponent) * unseen;
}

/* How much the slope over the last doubling differs from that over the last two, short of a cliff. */
static double unsteadiness(const Knots *knots) {
    const Knot *top = knots_top(knots);
    return fmin(SUSPECTED_EXCESS, fabs(knots_slope(knots_below(knots, top->n / 2), top, 0) -
                                       knots_slope(knots_below(knots, top->n / 4), top, 0)));
}

/* The one curve that stands for all those that wander: the exponent, through the top, over their start-up. */
static Candidate wandering_formula(const FitPosterior *posterior, double exponent) {
    const Candidates *candidates = &posterior->candidates;
    const double top = knots_top(&posterior->knots)->level;
    double start_up = 0;
    for (size_t i = 0; i < candidates->count; i++)
        start_up += candidates->items[i].weight * candidates->items[i].constant;
    start_up = start_up > (STANDS_OUT - 1) * posterior->knots.items[0].level && exponent > 0
                   ? fmin(start_up, top)
                   : 0;
    return (Candidate){.constant = start_up, .leading = top - start_up, .power = round(100 * exponent) / 100};
}

/* Where the suspected power would be three times the rest, and has had two more doublings to show itself. */
static double settling_n(const Candidate *formula, double power, double top_n) {
    const double past_linear =
        formula->linear > 0 ? pow(3 * formula->linear / formula->leading, 1 / (power - 1)) : 0;
    return round(top_n *
                 fmax(4, fmax(past_linear, pow(3 * formula->constant / formula->leading, 1 / power))));
}

void reading_fill(Fit *fit, Candidate formula) {
    const FitPosterior *posterior = fit->posterior;
    const Candidates *candidates = &posterior->candidates;
    const Knots *knots = &posterior->knots;
    const double top_n = fit->high_n;
    double exponents[MOST_CANDIDATES];
    double powers[MOST_CANDIDATES];
    for (size_t i = 0; i < candidates->count; i++) {
        exponents[i] = seen_exponent(knots, &candidates->items[i]);
        powers[i] = leading_power(&candidates->items[i], top_n);
    }
    const Estimate seen = candidates_estimate(candidates, exponents);
    const double ahead = log2(fit_predict(fit, 2 * top_n).value / fit_predict(fit, top_n).value);
    const double power = fmax(ahead, candidates_estimate(candidates, powers).value);
    const double margin = hypot(LEAST_EXPONENT_MARGIN, NORMAL_90 * posterior->wander +
                                                           posterior->wandering_share * unsteadiness(knots));
    fit->exponent = (Estimate){seen.value, seen.value - hypot(margin, seen.value - seen.low),
                               seen.value + hypot(margin, seen.high - seen.value)};
    if (posterior->wandering_share > 0.5 || !isfinite(formula.weight))
        formula = wandering_formula(posterior, seen.value);
    if (fabs(seen.value) < FLAT_EXPONENT) {
        fit->quality = FIT_FLAT;
        fit->exponent = (Estimate){0, fmin(0, fit->exponent.low), fmax(0, fit->exponent.high)};
        formula = (Candidate){.constant = candidate_cost(&formula, top_n, top_n)};
    } else if (power > fmax(seen.value, 1) + SUSPECTED_EXCESS && formula.leading > 0) {
        fit->quality = FIT_STILL_STEEPENING;
        fit->suspected_power = power;
        fit->settling_n = settling_n(&formula, power, top_n);
    } else {
        fit->quality = formula.leading < formula.constant + formula.linear ? FIT_STILL_STEEPENING : FIT_GOOD;
    }
    fit->constant = formula.constant;
    fit->linear = formula.linear / top_n;
    fit->factor = formula.leading / pow(top_n, formula.power) / (formula.has_log ? log2(top_n) : 1);
    fit->power = formula.power;
    fit->has_log = formula.has_log;
}
