#include "analyse/fit/wander.h"

#include "analyse/stats.h"

/* The odds of this account against a formula, before any point is seen. */
#define WANDER_ODDS 2.0

/* How often the power changes and the cost jumps, for each factor of e in n, and the usual log of a jump. */
#define NEW_POWER_RATE 0.3
#define JUMP_RATE 0.03
#define JUMP_SIZE 0.8

/* Each pair of these is tried: how far the cost strays, and start-up as a share of the least cost. */
static const double wanders[] = {0.008, 0.028, 0.1};
static const double start_up_shares[] = {0, 0.55, 0.85, 0.97};

/* The powers lie closest together around 1, and run from -1.2 to 5.5. */
enum { POWERS = 48, POWERS_BELOW_LINEAR = 20 };

typedef struct {
    double powers[POWERS];
    double priors[POWERS];
    double growth[MOST_KNOTS][POWERS]; /* the factor by which each power grows from the knot before */
} Powers;

/* What the knots so far say, if the curve now has one given power. */
typedef struct {
    double chance;
    double growing;  /* the cost less start-up */
    double variance; /* of the log of the cost */
} State;

static double cauchy(double offset, double width) {
    return width / M_PI / (width * width + offset * offset);
}

static void set_powers(const Knots *knots, Powers *powers) {
    double total = 0;
    for (size_t p = 0; p < POWERS; p++) {
        const double place = 0.09 * ((double)p - POWERS_BELOW_LINEAR);
        const double power = powers->powers[p] = 1 + 0.8 * sinh(place);
        /* A new power is mostly 1, at times 2 or 0, and otherwise anything, though seldom far from 1. */
        powers->priors[p] = cosh(place) * (cauchy(power - 1, 0.06) + 0.1 * cauchy(power - 2, 0.06) +
                                           0.05 * cauchy(power, 0.06) + 0.6 * cauchy(power - 1, 0.45));
        total += powers->priors[p];
    }
    for (size_t p = 0; p < POWERS; p++)
        powers->priors[p] /= total;
    for (size_t i = 1; i < knots->count; i++) {
        const double width = log(knots->items[i].n / knots->items[i - 1].n);
        for (size_t p = 0; p < POWERS; p++)
            powers->growth[i][p] = exp(width * powers->powers[p]);
    }
}

/* A Kalman filter for each power, whose errors are Student's t with 5 degrees of freedom, or else jumps.
 * Afterwards each state's chance is the evidence for the knots together with that power at the top. */
static void follow(const Knots *knots, const Powers *powers, double start_up, double wander, State *states) {
    const double student_peak = 0.3796;
    const Knot *first = &knots->items[0];
    State all = {1, first->cost - start_up, first->noise * first->noise};
    for (size_t p = 0; p < POWERS; p++)
        states[p] = (State){powers->priors[p], all.growing, all.variance};
    for (size_t i = 1; i < knots->count; i++) {
        const Knot *knot = &knots->items[i];
        const double width = log(knot->n / knot[-1].n);
        const double renewed = -expm1(-NEW_POWER_RATE * width);
        const double jumped = -expm1(-JUMP_RATE * width);
        const double noise = knot->noise * knot->noise;
        State next = {0};
        for (size_t p = 0; p < POWERS; p++) {
            State *state = &states[p];
            const double kept = (1 - renewed) * state->chance;
            const double chance = kept + renewed * powers->priors[p] * all.chance;
            const double growing = all.growing + kept / chance * (state->growing - all.growing);
            const double cost = start_up + growing * powers->growth[i][p];
            const double lever = powers->growth[i][p] * (start_up + growing) / cost;
            const double precision = 1 / (state->variance * lever * lever + wander * wander * width + noise);
            /* Close to the log of the ratio, but bounded, so that no cliff is too high. */
            const double error = 2 * (knot->cost - cost) / (knot->cost + cost);
            const double tail = 5 / (5 + error * error * precision);
            const double stray = (1 - jumped) * student_peak * sqrt(precision) * tail * tail * tail;
            const double jump = jumped * (error > 0 ? 1.7 : 0.3) * cauchy(error, JUMP_SIZE);
            const double doubt = noise * precision * stray / (stray + jump);
            const double above_start_up = doubt * cost + (1 - doubt) * knot->cost - start_up;
            *state = (State){chance * (stray + jump), above_start_up > 0 ? above_start_up : 0,
                             (1 - doubt) * noise};
            next.chance += state->chance;
            next.growing += state->chance * state->growing;
        }
        all = (State){.chance = next.chance, .growing = next.growing / next.chance};
    }
}

void wander_weigh(const Knots *knots, Candidates *candidates) {
    Powers powers;
    set_powers(knots, &powers);
    double least = INFINITY;
    for (size_t i = 0; i < knots->count; i++)
        least = fmin(least, knots->items[i].cost);
    const size_t pairs = COUNT_OF(wanders) * COUNT_OF(start_up_shares);
    Candidate sums[POWERS] = {0};
    for (size_t pair = 0; pair < pairs; pair++) {
        const double wander = wanders[pair % COUNT_OF(wanders)];
        const double start_up = least * start_up_shares[pair / COUNT_OF(wanders)];
        State states[POWERS];
        follow(knots, &powers, start_up, wander, states);
        for (size_t p = 0; p < POWERS; p++) {
            sums[p].weight += states[p].chance;
            sums[p].constant += states[p].chance * start_up;
            sums[p].leading += states[p].chance * states[p].growing;
            sums[p].wander += states[p].chance * wander;
        }
    }
    for (size_t p = 0; p < POWERS; p++) {
        const double weight = sums[p].weight;
        candidates->items[candidates->count++] =
            (Candidate){.constant = sums[p].constant / weight,
                        .leading = sums[p].leading / weight,
                        .power = powers.powers[p],
                        .wander = sums[p].wander / weight,
                        .weight = log(weight * WANDER_ODDS / (double)pairs)};
    }
}
