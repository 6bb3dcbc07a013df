#include "analyse/fit/predict.h"

#include "analyse/fit/steep.h"
#include "analyse/stats.h"
#include "analyse/track.h"

/* How far fit_solve looks on either side of the knots, in steps that each multiply n by STRIDE. */
#define STRIDE 4.0
enum { STRIDES_DOWN = 10, STRIDES_UP = 26, HALVINGS = 16 };

/* The curves at n, each scaled to pass through `anchor` if there is one. */
static Estimate read_shapes(const Shapes *shapes, double n, const Knot *anchor) {
    double costs[SHAPE_COUNT];
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        costs[i] = shape_cost(&shapes->items[i], shapes->top_n, n);
        if (anchor)
            costs[i] *= anchor->cost / shape_cost(&shapes->items[i], shapes->top_n, anchor->n);
    }
    return (Estimate){stats_median(costs, SHAPE_COUNT), stats_quantile(costs, SHAPE_COUNT, 0.05),
                      stats_quantile(costs, SHAPE_COUNT, 0.95)};
}

/* Adds the noise, and the drift over `distance` in log n: at first a random walk, then a change of slope. */
static Estimate widen(const FitPosterior *posterior, Estimate cost, double distance) {
    const double margin =
        NORMAL_90 * hypot(posterior->noise, posterior->drift * sqrt(distance * (1 + distance / 2)));
    if (!(cost.low > 0 && isfinite(cost.high)))
        return cost;
    return (Estimate){cost.value, cost.value * exp(-hypot(log(cost.value / cost.low), margin)),
                      cost.value * exp(hypot(log(cost.high / cost.value), margin))};
}

static Estimate join_knots(const FitPosterior *posterior, double n) {
    const Knot *below = posterior->knots.items;
    while (below[1].n < n)
        below++;
    const double share = track_share(below[0].n, below[1].n, n);
    const double cost = track_blend(below[0].cost, below[1].cost, share);
    return widen(posterior, (Estimate){cost, cost, cost}, log(below[1].n / below[0].n) * share * (1 - share));
}

Estimate fit_predict(const Fit *fit, double n) {
    if (fit->quality == FIT_TOO_FEW_POINTS || !(n > 0))
        return UNKNOWN_ESTIMATE;
    const FitPosterior *posterior = fit->posterior;
    const Knot *first = &posterior->knots.items[0];
    const Knot *last = &posterior->knots.items[posterior->knots.count - 1];
    const Knot *nearest = n < first->n ? first : n > last->n ? last : NULL;
    if (!nearest && posterior->follows_knots)
        return join_knots(posterior, n);
    if (fit->outruns_powers)
        return steep_predict(&posterior->knots, n);
    Estimate cost =
        widen(posterior, read_shapes(&posterior->shapes, n, posterior->follows_knots ? nearest : NULL),
              nearest ? fabs(log(n / nearest->n)) : 0);
    cost.high *= nearest == last ? posterior->top_doubt : 1;
    return cost;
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
