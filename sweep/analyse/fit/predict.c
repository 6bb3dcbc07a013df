#include "analyse/fit/posterior.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"

#include <float.h>

/* How far the slope beyond the data strays, as a standard deviation. Costs rise more readily than they fall.
 */
#define DRIFT_DOWN 0.04
#define DRIFT_UP 0.11

/* To a millionth: of the smallest size, or of the gap in which a crossing lies. */
enum { MOST_HALVINGS = 20 };

static double log_of(double cost) {
    return log(stats_clamp(cost, DBL_MIN, DBL_MAX));
}

/* The mean of the accounts' log costs, and their standard deviation. */
static double mean_log_cost(const FitPosterior *posterior, double n, double *spread) {
    const double top_n = knots_top(&posterior->knots)->n;
    const double ruled = log_of(ruler_cost(&posterior->knots, n));
    const Formulas *formulas = &posterior->formulas;
    double offset = 0;
    double squares = 0;
    FOR_EACH (const Formula, formula, formulas->items, formulas->count) {
        const double apart = log_of(formula_cost(formula, top_n, n)) - ruled;
        const double error = formula->power_error * fmax(0, log(n / top_n));
        offset += formula->weight * apart;
        squares += formula->weight * (apart * apart + error * error);
    }
    *spread = sqrt(fmax(0, squares - offset * offset));
    return ruled + offset;
}

Estimate fit_predict(const Fit *fit, double n) {
    if (fit->quality == FIT_TOO_FEW_POINTS || !(n > 0))
        return UNKNOWN_ESTIMATE;
    const FitPosterior *posterior = fit->posterior;
    const Knots *knots = &posterior->knots;
    double spread = 0;
    const double value = mean_log_cost(posterior, n, &spread);
    const double beyond = fmax(0, log(n / fit->high_n));
    const double distance = fmax(beyond, log(fit->low_n / n));

    /* The narrower the range, the less it has shown of how the slope changes. */
    const double reach = distance * (1 + distance / (distance + log(fit->high_n / fit->low_n)));
    const Knot *nearest = knots_below(knots, n);
    const double stray = posterior->ruler.weight * posterior->ruler.stray * fmax(0.5, reach);
    const double noise = hypot(hypot(nearest->noise, spread), stray);
    double down = NORMAL_90 * hypot(noise, DRIFT_DOWN * reach);
    double up = NORMAL_90 * hypot(noise, DRIFT_UP * reach);
    if (beyond > 0) {
        /* Where no formula holds, the last slope may yet last, or the cost turn linear. */
        const Knot *top = knots_top(knots);
        const double last = fmin(knots_slope(knots_halved(knots, top), top), STEEPEST_POWER);
        const double rise = value - log(top->level);
        up += posterior->ruler.weight * fmax(0, beyond * fmax(1, last) - rise);
        down += posterior->ruler.weight * fmax(0, rise - beyond * fmin(1, last)) / 2;
    }
    if (fit->outruns_powers) /* twice what exponential growth would add, as n! needs */
        up += 2 * fit->power * (expm1(beyond) - beyond);
    const double floor = n >= fit->low_n ? nearest->floor : 0;
    const double lifted = fmax(exp(value), floor);
    return (Estimate){lifted, fmax(exp(value - down), floor * exp(-NORMAL_90 * noise)),
                      fmin(DBL_MAX, lifted * exp(up))};
}

typedef enum { EDGE_LOW, EDGE_MIDDLE, EDGE_HIGH } Edge;

static bool exceeds(const Fit *fit, Edge edge, double n, double cost) {
    const Estimate predicted = fit_predict(fit, n);
    return (edge == EDGE_LOW ? predicted.low : edge == EDGE_HIGH ? predicted.high : predicted.value) > cost;
}

static double bisect(const Fit *fit, Edge edge, double within_n, double over_n, double cost) {
    for (int i = 0; i < MOST_HALVINGS; i++) {
        const double n = sqrt(within_n * over_n);
        *(exceeds(fit, edge, n, cost) ? &over_n : &within_n) = n;
    }
    return sqrt(within_n * over_n);
}

/* It looks at each knot, and on either side of them in doublings. */
static double first_crossing(const Fit *fit, Edge edge, double cost) {
    const Knots *knots = &fit->posterior->knots;
    double n = knots->items[0].n;
    for (int halvings = 0; exceeds(fit, edge, n, cost); halvings++) {
        if (halvings == MOST_HALVINGS)
            return 0;
        n /= 2;
    }
    if (n < knots->items[0].n)
        return bisect(fit, edge, n, 2 * n, cost);
    for (size_t i = 1; i < knots->count + SOLVER_STEPS; i++) {
        const double next_n = i < knots->count ? knots->items[i].n : 2 * n;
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
