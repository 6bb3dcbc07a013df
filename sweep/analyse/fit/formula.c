#include "analyse/fit/formula.h"

#include "analyse/squares.h"
#include "analyse/stats.h"

/* A lower power could not be told from a constant, or from the linear term under it. */
#define LEAST_POWER 0.1
#define LEAST_POWER_ABOVE_LINEAR 1.2
#define MOST_POWER 6.0

/* Any other power is as likely as the next up to about this one, and rare above it. */
#define MOST_COMMON_POWER 3.2

/* How many observations the knots' noise is worth, against their scatter about a formula. */
#define MEASURED_NOISE_WORTH 6.0
#define GUESSED_NOISE_WORTH 1.0

/* A power that is below this share of the linear term at half the top size is more often a bend than a term.
 */
#define SLIGHT_POWER 0.12

enum { STRETCHES = 16, MOST_ZOOMS = 5 };

/* Most curves have one of these powers. */
static const struct {
    double power;
    bool has_log;
    double chance;
} usual_powers[] = {{0, false, 0.05},   {0.5, false, 0.04}, {1, false, 0.17}, {1, true, 0.08},
                    {1.5, false, 0.06}, {2, false, 0.14},   {3, false, 0.06}};

typedef struct {
    const Knots *knots;
    bool has_constant;
    bool has_linear;
    double log_x[MOST_KNOTS];
    double scale[MOST_KNOTS]; /* from a share of the top cost to standard deviations at each knot */
    double freedom;           /* how many observations the knots' noise is worth */
    double log_factor;        /* the part of the evidence that no power changes */
} Form;

static Form form_of(const Knots *knots, bool has_constant, bool has_linear) {
    Form form = {knots, has_constant, has_linear,
                 .freedom = knots->is_noise_measured ? MEASURED_NOISE_WORTH : GUESSED_NOISE_WORTH};
    for (size_t i = 0; i < knots->count; i++) {
        const Knot *knot = &knots->items[i];
        form.log_x[i] = log(knot->n / knots_top(knots)->n);
        form.scale[i] = knots_top(knots)->cost / knot->cost / knot->noise;
        form.log_factor -= log(knot->noise);
    }
    const double spare = (double)knots->count - 1 - has_constant - has_linear;
    form.log_factor += log(tgamma((form.freedom + spare) / 2) / tgamma(form.freedom / 2)) -
                       spare / 2 * log(M_PI * form.freedom);
    return form;
}

/* A lower term may be any share of the top, or of any order of magnitude. It must stand clear of its error,
 * since the form without it covers the rest. */
static double term_prior(double share, double error) {
    return share > 0 ? share * share / (share * share + error * error) * (1 + 0.07 / (share + error)) : 0;
}

/* Least squares on the relative errors. The terms and the scale of the noise are integrated out, which gives
 * `fitness`, the log of the evidence, and the candidate's weight once the terms' priors are allowed for. */
static Candidate solve(const Form *form, double power, bool has_log, double *fitness) {
    const Knots *knots = form->knots;
    const Knot *top = knots_top(knots);
    Squares squares = {.size = 1U + form->has_constant + form->has_linear};
    const double per_log = has_log ? 1 / log(top->n) : 0;
    for (size_t i = 0; i < knots->count; i++) {
        const double leading = exp(power * form->log_x[i]) * (1 + per_log * form->log_x[i]) * form->scale[i];
        const double linear = knots->items[i].n / top->n * form->scale[i];
        squares_add(&squares, (double[]){leading, form->has_constant ? form->scale[i] : linear, linear},
                    1 / knots->items[i].noise, 1);
    }
    Candidate candidate = {.power = power, .has_log = has_log, .weight = *fitness = -INFINITY};
    if (!squares_solve(&squares) || !(squares.solution[0] > 0))
        return candidate;
    const double observations = form->freedom + (double)(knots->count - squares.size);
    const double noise_scale = sqrt((form->freedom + squares.residual) / observations);
    double prior = 1;
    double volume = squares.products[0][0];
    for (size_t term = 1; term < squares.size; term++) {
        prior *= term_prior(squares.solution[term], noise_scale * squares_leverage(&squares, term));
        volume *= squares.products[term][term];
    }
    candidate.leading = top->cost * squares.solution[0];
    candidate.constant = form->has_constant ? top->cost * squares.solution[1] : 0;
    candidate.linear = form->has_linear ? top->cost * squares.solution[squares.size - 1] : 0;
    if (form->has_linear)
        prior *= stats_fade(SLIGHT_POWER * candidate.linear / candidate.leading * exp2(power - 1), 4);
    *fitness = form->log_factor - observations / 2 * log1p(squares.residual / form->freedom);
    candidate.weight = *fitness + log(prior / volume);
    return candidate;
}

/* Cuts the powers into stretches, and narrows their range until most of them matter. */
static void weigh_any_power(const Form *form, Candidate stretches[STRETCHES]) {
    const double negligible = 6;
    double low = form->has_linear ? LEAST_POWER_ABOVE_LINEAR : LEAST_POWER;
    double high = form->has_linear ? MOST_COMMON_POWER : MOST_POWER;
    for (int zoom = 0; zoom < MOST_ZOOMS; zoom++) {
        const double width = (high - low) / STRETCHES;
        double fitness[STRETCHES];
        double best = -INFINITY;
        for (size_t i = 0; i < STRETCHES; i++) {
            const double power = low + width * ((double)i + 0.5);
            stretches[i] = solve(form, power, false, &fitness[i]);
            stretches[i].weight += log(width * (0.16 * stats_fade(power / MOST_COMMON_POWER, 24) + 1e-4));
            best = fmax(best, fitness[i]);
        }
        size_t first = 0;
        size_t last = STRETCHES - 1;
        while (fitness[first] < best - negligible)
            first++;
        while (fitness[last] < best - negligible)
            last--;
        if (last - first >= STRETCHES / 2)
            return;
        low = fmax(low, stretches[first].power - width);
        high = fmin(high, stretches[last].power + width);
    }
}

/* One formula for all the stretches, at their mean power as it will be printed, with their whole weight. */
static Candidate merge(const Form *form, const Candidate stretches[STRETCHES]) {
    double most = -INFINITY;
    for (size_t i = 0; i < STRETCHES; i++)
        most = fmax(most, stretches[i].weight);
    double total = 0;
    double power = 0;
    for (size_t i = 0; i < STRETCHES; i++) {
        total += exp(stretches[i].weight - most);
        power += exp(stretches[i].weight - most) * stretches[i].power;
    }
    Candidate merged = solve(form, round(100 * power / total) / 100, false, &(double){0});
    merged.weight = isfinite(merged.weight) ? most + log(total) : -INFINITY;
    return merged;
}

Candidate formula_weigh(const Knots *knots, Candidates *candidates) {
    Candidate shown = {.weight = -INFINITY};
    for (size_t terms = 0; terms < 4; terms++) {
        const Form form = form_of(knots, terms % 2 == 1, terms >= 2);
        Candidate *stretches = &candidates->items[candidates->count];
        candidates->count += STRETCHES;
        weigh_any_power(&form, stretches);
        const Candidate merged = merge(&form, stretches);
        shown = merged.weight > shown.weight ? merged : shown;
        for (size_t i = 0; i < COUNT_OF(usual_powers); i++) {
            if ((form.has_linear && usual_powers[i].power < LEAST_POWER_ABOVE_LINEAR) ||
                (usual_powers[i].has_log && knots->items[0].n < 1))
                continue;
            Candidate usual = solve(&form, usual_powers[i].power, usual_powers[i].has_log, &(double){0});
            usual.weight += log(usual_powers[i].chance);
            candidates->items[candidates->count++] = usual;
            shown = usual.weight > shown.weight ? usual : shown;
        }
    }
    return shown;
}
