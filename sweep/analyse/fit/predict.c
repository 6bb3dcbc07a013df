#include "analyse/fit/candidates.h"
#include "analyse/stats.h"

#include <float.h>

/* Slopes between 0.1 and 1.4 tend to 1 as a floor is left behind or a cache lets go. They go this far. */
#define DRAWN_TO_LINEAR 0.5

/* A ruler that is steeper than the candidates by more than this lies across a cliff. */
#define CLIFF_SLOPE 1.0

/* How far the slope beyond the data strays, as a standard deviation. Costs rise more readily than they fall.
 */
#define DRIFT_DOWN 0.04
#define DRIFT_UP 0.11

/* How far fit_solve looks on either side of the knots, in steps that each multiply n by STRIDE. */
#define STRIDE 4.0
enum { STRIDES_DOWN = 10, STRIDES_UP = 26, HALVINGS = 16 };

/* A wandering candidate describes only the top. Below that it follows the knots, and then their first slope.
 */
static double cost_at(const Knots *knots, const Candidate *candidate, double n) {
    const Knot *first = knots->items;
    if (candidate->wander == 0 || n >= knots_top(knots)->n)
        return candidate_cost(candidate, knots_top(knots)->n, n);
    if (n >= first->n) {
        const Knot *below = knots_below(knots, n);
        return knots_join(below, below + 1, n);
    }
    const Knot *next = knots_below(knots, fmax(2 * first->n, first[1].n));
    const double start_up = fmin(candidate->constant, first->level);
    return start_up +
           (first->level - start_up) * pow(n / first->n, fmax(0, knots_slope(first, next, start_up)));
}

/* On a wandering curve, small jumps recur and powers drift, so the last doubling of n is the best guide. This
 * moves the candidates' log cost to a ruler laid along it, unless that crosses a cliff or start-up flattens
 * it. */
static double heed_ruler(const FitPosterior *posterior, Estimate cost, double distance) {
    const Knot *top = knots_top(&posterior->knots);
    double slope = knots_slope(knots_below(&posterior->knots, top->n / 2), top, 0);
    slope += DRAWN_TO_LINEAR * (1 - slope) * stats_fade((slope - 0.75) / 0.65, 24);
    const double excess = fmax(log(top->level) + slope * distance, cost.low) - cost.value;
    return cost.value +
           posterior->wandering_share * excess * stats_fade(fmax(0, excess) / distance / CLIFF_SLOPE, 6);
}

Estimate fit_predict(const Fit *fit, double n) {
    if (fit->quality == FIT_TOO_FEW_POINTS || !(n > 0))
        return UNKNOWN_ESTIMATE;
    const FitPosterior *posterior = fit->posterior;
    const Knots *knots = &posterior->knots;
    double logs[MOST_CANDIDATES];
    for (size_t i = 0; i < posterior->candidates.count; i++)
        logs[i] = log(stats_clamp(cost_at(knots, &posterior->candidates.items[i], n), DBL_MIN, DBL_MAX));
    const Estimate cost = candidates_estimate(&posterior->candidates, logs);
    const double distance = fmax(0, fmax(log(n / fit->high_n), log(fit->low_n / n)));
    const double value = n > fit->high_n ? heed_ruler(posterior, cost, distance) : cost.value;

    /* The narrower the range, the less it has shown of how the slope changes. */
    const double reach = distance * (1 + distance / (distance + log(fit->high_n / fit->low_n)));
    const Knot *nearest = knots_below(knots, n);
    const double noise = hypot(nearest->noise, posterior->wander * fmax(0.5, reach));
    const double down = fmax(0, value - cost.low) + NORMAL_90 * hypot(noise, DRIFT_DOWN * reach);
    double up = fmax(0, cost.high - value) + NORMAL_90 * hypot(noise, DRIFT_UP * reach);
    if (fit->outruns_powers && n > fit->high_n) /* twice what exponential growth would add, as n! needs */
        up += 2 * fit->power * (expm1(distance) - distance);
    const double floor = n >= fit->low_n ? nearest->floor : 0;
    const double lifted = fmax(exp(value), floor);
    return (Estimate){lifted, fmax(exp(value - down), floor * exp(-NORMAL_90 * noise)), lifted * exp(up)};
}

typedef enum { EDGE_LOW, EDGE_MIDDLE, EDGE_HIGH } Edge;

static bool exceeds(const Fit *fit, Edge edge, double n, double cost) {
    const Estimate predicted = fit_predict(fit, n);
    return (edge == EDGE_LOW ? predicted.low : edge == EDGE_HIGH ? predicted.high : predicted.value) > cost;
}

static double bisect(const Fit *fit, Edge edge, double within_n, double over_n, double cost) {
    for (int i = 0; i < HALVINGS; i++) {
        const double n = sqrt(within_n * over_n);
        *(exceeds(fit, edge, n, cost) ? &over_n : &within_n) = n;
    }
    return sqrt(within_n * over_n);
}

static double first_crossing(const Fit *fit, Edge edge, double cost) {
    const Knots *knots = &fit->posterior->knots;
    double n = knots->items[0].n;
    if (exceeds(fit, edge, n, cost)) {
        for (int i = 0; i < STRIDES_DOWN; i++) {
            n /= STRIDE;
            if (!exceeds(fit, edge, n, cost))
                return bisect(fit, edge, n, n * STRIDE, cost);
        }
        return 0;
    }
    for (size_t i = 1; i < knots->count + STRIDES_UP; i++) {
        const double next_n = i < knots->count ? knots->items[i].n : n * STRIDE;
        if (exceeds(fit, edge, next_n, cost))
            return bisect(fit, edge, n, next_n, cost);
        n = next_n;
    }
    return INFINITY;
}

Estimate fit_solve(const Fit *fit, double cost) {
    if (fit->quality == FIT_TOO_FEW_POINTS || isnan(cost))
        return UNKNOWN_ESTIMATE;
    const double n = first_crossing(fit, EDGE_MIDDLE, cost);
    return (Estimate){n, fmin(n, first_crossing(fit, EDGE_HIGH, cost)),
                      fmax(n, first_crossing(fit, EDGE_LOW, cost))};
}
