#include "analyse/fit/formula.h"

#include "analyse/squares.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"

/* How many observations the knots' noise is worth against their scatter about a formula, if it is measured.
 */
#define MEASURED_NOISE_WORTH 6.0

/* A steep term that is below this share of the lower ones at half the top size has been seen at one size
 * only, and is more often a bend or a step than a term. */
#define SLIGHT_TERM 0.25

/* The chance of each usual power, and of the others in a stretch of 1. Above linear it falls away. */
#define POWER_CHANCE 0.1

static const Formula usual_powers[] = {
    {.power = 0},   {.power = 0.5}, {.power = 1}, {.power = 1, .has_log = true},
    {.power = 1.5}, {.power = 2},   {.power = 3}};

typedef struct {
    const Knots *knots;
    bool has_constant;
    bool has_linear;
} Form;

double formula_cost(const Formula *formula, double top_n, double n) {
    const double x = n / top_n;
    return formula->constant + formula->linear * x +
           formula->leading * pow(x, formula->power) * (formula->has_log ? log(fmax(n, 1)) / log(top_n) : 1);
}

/* Least squares on the relative errors, for each term's share of the top cost, the leading one first. If the
 * power is free, a last unknown is that share times the step to a better power. */
static bool solve(const Form *form, const Formula *formula, bool is_free, Squares *squares) {
    const Knot *top = knots_top(form->knots);
    const Formula shape = {.leading = 1, .power = formula->power, .has_log = formula->has_log};
    *squares = (Squares){.size = 1U + form->has_constant + form->has_linear + is_free};
    for (const Knot *knot = form->knots->items; knot <= top; knot++) {
        double row[MOST_UNKNOWNS] = {formula_cost(&shape, top->n, knot->n), 1};
        if (form->has_linear)
            row[1 + form->has_constant] = knot->n / top->n;
        if (is_free)
            row[squares->size - 1] = row[0] * log(knot->n / top->n);
        const double cost = knot->level / top->level;
        squares_add(squares, row, cost, 1 / (cost * cost * knot->noise * knot->noise));
    }
    return squares_solve(squares);
}

/* The log of the evidence, with the terms and the scale of the noise integrated out, but for their priors. */
static double evidence_of(const Knots *knots, const Squares *squares, double *noise_scale) {
    const double freedom = knots->is_noise_measured ? MEASURED_NOISE_WORTH : 1;
    const double spare = (double)(knots->count - squares->size);
    double evidence = log(tgamma((freedom + spare) / 2) / tgamma(freedom / 2)) -
                      spare / 2 * log(M_PI * freedom) -
                      (freedom + spare) / 2 * log1p(squares->residual / freedom);
    double least_noise = INFINITY;
    for (size_t i = 0; i < knots->count; i++) {
        evidence -= log(knots->items[i].noise);
        least_noise = fmin(least_noise, knots->items[i].noise);
    }
    for (size_t term = 0; term < squares->size; term++)
        evidence -= log(squares->products[term][term]);
    *noise_scale = sqrt((freedom + squares->residual) / (freedom + spare));
    /* Noise that no knot shows explains only so much scatter. */
    return evidence + log(stats_fade(*noise_scale * least_noise / UNMEASURED_MARGIN));
}

/* A lower term may be any share of the top, or of any order of magnitude. It must stand clear of its error,
 * since the form without it covers the rest. */
static double term_prior(double share, double error) {
    return share > 0 ? pow(share / hypot(share, error), 2) * (1 + SHARE_THAT_MATTERS / (share + error)) : 0;
}

/* Fills in the terms that go with the formula's power, and its weight. */
static Formula weigh(const Form *form, Formula formula, double *noise_scale) {
    const Knot *top = knots_top(form->knots);
    Squares squares;
    formula.weight = -INFINITY;
    if (!solve(form, &formula, false, &squares) || !(squares.solution[0] > 0))
        return formula;
    const double evidence = evidence_of(form->knots, &squares, noise_scale);
    double prior = POWER_CHANCE / fmax(1, formula.power * formula.power);
    for (size_t term = 1; term < squares.size; term++)
        prior *= term_prior(squares.solution[term], *noise_scale * squares_leverage(&squares, term));
    formula.leading = top->level * squares.solution[0];
    formula.constant = form->has_constant ? top->level * squares.solution[1] : 0;
    formula.linear = form->has_linear ? top->level * squares.solution[squares.size - 1] : 0;
    if (formula.power > 1) {
        const double half = knots_halved(form->knots, top)->n / top->n;
        const double lower = formula.constant + formula.linear * half;
        prior *= exp(-pow(SLIGHT_TERM * lower / (formula.leading * pow(half, formula.power)), 2));
    }
    formula.weight = evidence + log(prior);
    return formula;
}

/* Gauss-Newton steps find the power, from the slope at the top. It stands for all that are within its error.
 */
static Formula weigh_any_power(const Form *form) {
    const Knot *top = knots_top(form->knots);
    /* A lower power could not be told from the term under it. */
    const double least = form->has_linear + MORE_THAN_LOG;
    Formula formula = {.power = knots_slope(knots_halved(form->knots, top), top) + form->has_linear};
    double leverage = 0;
    double step = 1;
    for (int i = 1; i < SOLVER_STEPS && fabs(step) > fmin(1, leverage) * LEAST_MARGIN; i++) {
        Squares squares;
        formula.power = stats_clamp(formula.power, least, STEEPEST_POWER);
        if (!solve(form, &formula, true, &squares))
            return (Formula){.weight = -INFINITY};
        const double share = fabs(squares.solution[0]);
        leverage = squares_leverage(&squares, squares.size - 1) / share;
        step = stats_clamp(squares.solution[squares.size - 1] / share, -1.0 / i, 1.0 / i);
        step = stats_clamp(formula.power + step, least, STEEPEST_POWER) - formula.power;
        formula.power += step;
    }
    double noise_scale = 1;
    formula = weigh(form, formula, &noise_scale);
    /* Where the knots hardly settle the power, it is still within about a half. */
    formula.power_error = 1 / hypot(2, 1 / (noise_scale * leverage));
    formula.weight += log(sqrt(2 * M_PI) * formula.power_error);
    return formula;
}

static void add_form(Pool *pool, Formulas *formulas, const Form *form) {
    *POOL_APPEND(pool, formulas->items, formulas->count) = weigh_any_power(form);
    for (const Formula *usual = usual_powers; usual < usual_powers + COUNT_OF(usual_powers); usual++)
        if (!(form->has_linear && usual->power <= 1) && !(usual->has_log && form->knots->items[0].n < 1))
            *POOL_APPEND(pool, formulas->items, formulas->count) = weigh(form, *usual, &(double){0});
}

Formulas formulas_weigh(Pool *pool, const Knots *knots) {
    Formulas formulas = {0};
    for (int has_linear = 0; has_linear <= 1; has_linear++)
        for (int has_constant = 0; has_constant <= 1; has_constant++)
            add_form(pool, &formulas, &(Form){knots, has_constant, has_linear});
    return formulas;
}
