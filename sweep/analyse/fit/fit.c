#include "analyse/fit/fit.h"

#include "analyse/fit/cliffs.h"
#include "analyse/fit/exponent.h"
#include "analyse/growth.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"

#include <float.h>

/* A curve is poor if its points lie this far below earlier ones, as the root mean square of the logs. */
#define POOR_FALL 0.2

/* Cost outruns every power if its top slope is about the steepest, and the one before was above this. */
#define STEEP_SLOPE 4.0

/* The nearest knot below `to` from which the cost at least doubles, or else the first. */
static const Knot *doubled_from(const Knots *knots, const Knot *to) {
    const Knot *from = to;
    while (from > knots->items && 2 * from->level > to->level)
        from--;
    return from;
}

/* Cost such as 2^n or n! gets no formula, and goes on at its top slope. One steep rise is only a cliff. */
static bool fit_outrunning(Pool *pool, FitPosterior *posterior, Fit *fit) {
    const Knot *top = knots_top(&posterior->knots);
    const Knot *middle = doubled_from(&posterior->knots, top);
    const double slope = knots_slope(middle, top);
    const double before = knots_slope(doubled_from(&posterior->knots, middle), middle);
    if (!(slope > STEEPEST_POWER - 0.5 && before > STEEP_SLOPE && 2 * slope > before))
        return false;
    const double margin = NORMAL_90 * hypot(top->noise, middle->noise) / log(top->n / middle->n);
    *POOL_APPEND(pool, posterior->formulas.items, posterior->formulas.count) =
        (Formula){.leading = top->level, .power = slope, .power_error = margin, .weight = 1};
    fit->quality = FIT_STILL_STEEPENING;
    fit->outruns_powers = true;
    fit->exponent = (Estimate){slope, fmin(slope, before) - margin, fmax(slope, 2 * slope - before) + margin};
    fit->factor = NAN;
    fit->power = slope;
    return true;
}

/* Makes the weights shares, and drops the formulas that have none. Gives the likeliest that is left. */
static const Formula *weigh_accounts(Pool *pool, FitPosterior *posterior) {
    Formulas *formulas = &posterior->formulas;
    *formulas = formulas_weigh(pool, &posterior->knots);
    posterior->ruler = ruler_weigh(&posterior->knots);
    double most = posterior->ruler.weight;
    for (size_t i = 0; i < formulas->count; i++)
        most = fmax(most, formulas->items[i].weight);
    double total = posterior->ruler.weight = exp(posterior->ruler.weight - most);
    size_t kept = 0;
    for (size_t i = 0; i < formulas->count; i++) {
        Formula formula = formulas->items[i];
        formula.weight = exp(formula.weight - most);
        if (formula.weight > FLT_EPSILON) {
            total += formula.weight;
            formulas->items[kept++] = formula;
        }
    }
    formulas->count = kept;
    posterior->ruler.weight /= total;
    const Formula *likeliest = NULL;
    FOR_EACH (Formula, formula, formulas->items, kept) {
        formula->weight /= total;
        likeliest = likeliest && likeliest->weight >= formula->weight ? likeliest : formula;
    }
    return likeliest;
}

/* Where no formula holds: the exponent, through the top, over the start-up that the first knot leaves room
 * for. */
static Formula top_formula(const Knots *knots, double exponent) {
    const Knot *first = knots->items;
    const Knot *top = knots_top(knots);
    const double x = pow(first->n / top->n, exponent);
    const double start_up = exponent > 0 ? fmin(top->level, (first->level - top->level * x) / (1 - x)) : 0;
    const double constant = start_up > (STANDS_OUT - 1) * first->level ? start_up : 0;
    return (Formula){.constant = constant, .leading = top->level - constant, .power = exponent};
}

/* Where the suspected power would be three times the rest, and has had two more doublings to show itself. */
static double settling_n(const Formula *formula, double power, double top_n) {
    const double past_linear = pow(3 * formula->linear / formula->leading, 1 / (power - 1));
    const double past_constant = pow(3 * formula->constant / formula->leading, 1 / power);
    return round(top_n * fmax(4, fmax(past_linear, past_constant)));
}

static double slope_above(const Knot *from, const Knot *to, double start_up) {
    return growth_power((double[]){from->n, to->n}, (double[]){from->level - start_up, to->level - start_up},
                        LESS_NOTHING);
}

static bool is_steepening(const Knots *knots, double start_up) {
    const Knot *half = knots_halved(knots, knots_top(knots));
    return half > knots->items &&
           slope_above(half, knots_top(knots), start_up) >
               fmax(1, slope_above(knots_halved(knots, half), half, start_up)) + MORE_THAN_LOG;
}

static void read_formula(Fit *fit, const Formula *likeliest) {
    const Knots *knots = &fit->posterior->knots;
    const double top_n = fit->high_n;
    const double exponent = fit->exponent.value;
    const double hinted = exponent_hinted(fit->posterior);
    Formula formula =
        likeliest && fit->posterior->ruler.weight <= 0.5 ? *likeliest : top_formula(knots, exponent);
    formula.power = growth_round(formula.power);
    if (fabs(exponent) <= 2 * LEAST_EXPONENT_MARGIN) {
        fit->quality = FIT_FLAT;
        fit->exponent = (Estimate){0, fmin(0, fit->exponent.low), fmax(0, fit->exponent.high)};
        formula = (Formula){.constant = formula_cost(&formula, top_n, top_n)};
    } else if (hinted > fmax(exponent, 1) + MORE_THAN_LOG && formula.leading > 0) {
        fit->quality = FIT_STILL_STEEPENING;
        fit->suspected_power = hinted;
        fit->settling_n = settling_n(&formula, hinted, top_n);
    } else if (formula.leading < formula.constant + formula.linear ||
               is_steepening(knots, formula.constant)) {
        fit->quality = FIT_STILL_STEEPENING;
    }
    fit->constant = formula.constant;
    fit->linear = formula.linear / top_n;
    fit->factor = formula.leading / pow(top_n, formula.power) / (formula.has_log ? log2(top_n) : 1);
    fit->power = formula.power;
    fit->has_log = formula.has_log;
    for (const Knot *knot = knots->items; knot <= knots_top(knots); knot++) {
        const double ratio = formula_cost(&formula, top_n, knot->n) / knot->level;
        if (fmax(ratio, 1 / ratio) > STANDS_OUT)
            fit->miss = fmax(fit->miss, fabs(ratio - 1));
    }
}

static bool falls(const CurvePoint *points, size_t count) {
    double highest = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        const PointEvidence own = curve_point_evidence(&points[i]);
        highest = fmax(highest, own.clean);
        squares += pow(fmax(0, log(highest / own.cost)), 2);
    }
    return squares > POOR_FALL * POOR_FALL * (double)count;
}

/* A load that slows every size disturbs none, and a step that is still there without the lost time is real.
 */
static void list_disturbed(Pool *pool, Fit *fit) {
    const Knots *knots = &fit->posterior->knots;
    double load = INFINITY;
    for (const Knot *knot = knots->items; knot <= knots_top(knots); knot++)
        load = fmin(load, knot->measured / knot->own.cost);
    for (const Knot *knot = knots->items; knot <= knots_top(knots); knot++)
        if (knot->measured > STANDS_OUT * load * fmax(knot->own.clean, fit_predict(fit, knot->n).value) &&
            knot->own.clean < STANDS_OUT * knot->suggested)
            *POOL_APPEND(pool, fit->disturbed_n, fit->disturbed_count) = knot->n;
}

static Fit fit_usable(Pool *pool, const CurvePoint *points, size_t count) {
    if (count < FEWEST_TELLING || points[count - 1].n < SIZES_APART * points[0].n)
        return (Fit){
            .quality = FIT_TOO_FEW_POINTS, .exponent = UNKNOWN_ESTIMATE, .low_n = NAN, .high_n = NAN};
    FitPosterior *posterior = pool_alloc(pool, 1, sizeof *posterior);
    posterior->knots = knots_choose(points, count);
    Fit fit = {
        .quality = FIT_GOOD, .low_n = points[0].n, .high_n = points[count - 1].n, .posterior = posterior};
    if (fit_outrunning(pool, posterior, &fit))
        return fit;
    const Formula *likeliest = weigh_accounts(pool, posterior);
    fit.exponent = exponent_of(posterior);
    read_formula(&fit, likeliest);
    if (falls(points, count) || fit.exponent.value < 0)
        fit.quality = FIT_POOR;
    if (posterior->ruler.weight > 0.5)
        cliffs_find(pool, points, count, &fit);
    list_disturbed(pool, &fit);
    return fit;
}

void fit_take_exponent(Fit *fit, Estimate exponent) {
    if (fit->quality == FIT_TOO_FEW_POINTS)
        return;
    if (fit->quality == FIT_FLAT ? exponent.value > 0 : exponent.value > fit->exponent.value + MORE_THAN_LOG)
        fit->quality = FIT_STILL_STEEPENING;
    fit->exponent = exponent;
    fit->suspected_power = fit->settling_n = 0;
}

bool fit_formula_differs(const Fit *fit) {
    return fabs(fit->power - fit->exponent.value) > MORE_THAN_LOG;
}

Fit fit_curve(Pool *pool, const CurvePoint *points, size_t count) {
    Pool scratch = {0};
    CurvePoint *usable = pool_alloc(&scratch, count, sizeof *usable);
    size_t usable_count = 0;
    for (size_t i = 0; i < count; i++)
        if (curve_point_is_usable(&points[i]))
            usable[usable_count++] = points[i];
    const Fit fit = fit_usable(pool, usable, usable_count);
    pool_free(&scratch);
    return fit;
}
