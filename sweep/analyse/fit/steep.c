#include "analyse/fit/steep.h"

#include "analyse/fit/predict.h"
#include "analyse/stats.h"

/* Slopes above this are so unusual that the fit may prefer a poor curve of a lower power. */
#define UNUSUAL_POWER 4.0

/* A slope is taken over a rise of at least this factor and this many times the noise. */
#define LEAST_RISE 1.5
#define NOISES 10.0

/* A top slope below this share of the one before it is a cliff that is levelling off. */
#define LEAST_SHARE_KEPT 0.7

/* The upper end of a prediction allows for this many times what exponential growth would add, as n! needs. */
#define EXPONENTIAL_ALLOWANCE 2.0

typedef struct {
    size_t from;
    double slope; /* NaN if the knots never rise that much */
    double margin;
} Climb;

/* The shortest stretch that ends at knot `to` and rises enough to show a slope. */
static Climb climb_to(const Knots *knots, size_t to) {
    const double noise = knots_typical_noise(knots);
    for (size_t from = to; from-- > 0;) {
        const double rise = knots_rise(knots, from, to);
        const double run = knots_run(knots, from, to);
        if (rise >= fmax(log(LEAST_RISE), NOISES * noise))
            return (Climb){from, rise / run, NORMAL_90 * M_SQRT2 * noise / run};
    }
    return (Climb){0, NAN, NAN};
}

/* One steep climb is a cliff or a disturbed point, so it takes two in a row. */
bool steep_outruns(const Knots *knots, const Fit *usual) {
    const Climb top = climb_to(knots, knots->count - 1);
    const double before = climb_to(knots, top.from).slope;
    if (!(top.slope > UNUSUAL_POWER && top.slope > LEAST_SHARE_KEPT * before))
        return false;
    return (top.slope > MOST_POWER && before > UNUSUAL_POWER) ||
           (usual->quality == FIT_POOR && fmin(top.slope, before) > usual->exponent.high);
}

Fit steep_fit(Pool *pool, const Knots *knots) {
    const Climb top = climb_to(knots, knots->count - 1);
    const double change = top.slope - climb_to(knots, top.from).slope;
    FitPosterior *posterior = pool_alloc(pool, 1, sizeof *posterior);
    *posterior = (FitPosterior){
        .knots = *knots, .follows_knots = true, .noise = knots_typical_noise(knots), .top_doubt = 1};
    return (Fit){.quality = FIT_STILL_STEEPENING,
                 .outruns_powers = true,
                 .exponent = {top.slope, top.slope + fmin(0, change) - top.margin,
                              top.slope + fmax(0, change) + top.margin},
                 .factor = NAN,
                 .power = top.slope,
                 .low_n = knots->items[0].n,
                 .high_n = knots->items[knots->count - 1].n,
                 .posterior = posterior};
}

Estimate steep_predict(const Knots *knots, double n) {
    const Knot *first = &knots->items[0];
    const Knot *last = &knots->items[knots->count - 1];
    const double noise = NORMAL_90 * knots_typical_noise(knots);
    if (n < first->n) {
        const double slope = fmax(0, knots_rise(knots, 0, 1) / knots_run(knots, 0, 1));
        const double cost = first->cost * pow(n / first->n, slope);
        return (Estimate){cost, cost * exp(-noise), first->cost * exp(noise)};
    }
    const Climb top = climb_to(knots, knots->count - 1);
    const double run = log(n / last->n);
    const double rate = knots_rise(knots, top.from, knots->count - 1) / (last->n - knots->items[top.from].n);
    const double added = fmax(0, rate * (n - last->n) - top.slope * run);
    const double cost = last->cost * exp(top.slope * run);
    const Estimate seen = stats_within_factor(cost, noise + top.margin * run);
    return (Estimate){cost, seen.low, seen.high * exp(EXPONENTIAL_ALLOWANCE * added)};
}
