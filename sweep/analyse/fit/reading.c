#include "analyse/fit/reading.h"

#include "analyse/stats.h"

/* A power below this share of the growth at the top does not lead yet, so the slope there is the exponent. */
#define LEADING_SHARE 0.25

/* Caches can imitate a higher power over a linear term. So if a curve misfits, the power must be this share
 * to lead, and the interval reaches down to the slope that was really seen over the top TOP_STRETCH of n. */
#define LEADING_SHARE_IF_MISFIT 0.75
#define MISFIT_ERROR_SCALE 2.0
#define TOP_STRETCH 4.0

/* No real curve is exactly of the family, however well its points fit. */
#define LEAST_EXPONENT_MARGIN 0.02
#define LEAST_DRIFT 0.015

/* The scatter of the knots about the curve, in log cost, beyond which the fit is poor. */
#define POOR_ERROR 0.25

/* The exponent is of the large end, so a knot's say in the scatter falls by e over this much of log n. */
#define TOP_REACH 2.5

void reading_of_level(const Knots *knots, Fit *fit, FitPosterior *posterior) {
    double log_n[MOST_KNOTS];
    double log_costs[MOST_KNOTS];
    const size_t top = knots->count - 1;
    for (size_t i = 0; i < knots->count; i++) {
        log_n[i] = knots_run(knots, top, i);
        log_costs[i] = log(knots->items[i].cost);
    }
    const Line line = stats_line(log_n, log_costs, knots->count);
    const double margin =
        fmax(LEAST_EXPONENT_MARGIN, stats_student(0.05, top - 1) * line.scatter * line.leverage);
    const bool is_flat =
        line.scatter < POOR_ERROR / 2 && fabs(line.slope * knots_run(knots, 0, top)) < POOR_ERROR;
    const Shape shape = {.level = exp(is_flat ? stats_median(log_costs, knots->count)
                                              : line.mean_y - line.slope * line.mean_x),
                         .power = is_flat ? 0 : line.slope};
    fit->quality = is_flat ? FIT_FLAT : FIT_POOR;
    fit->exponent = (Estimate){shape.power, fmin(shape.power, line.slope - margin),
                               fmax(shape.power, line.slope + margin)};
    fit->power = shape.power;
    *(is_flat ? &fit->constant : &fit->factor) = shape.level / pow(knots->items[top].n, shape.power);
    posterior->shapes.top_n = knots->items[top].n;
    for (size_t i = 0; i < SHAPE_COUNT; i++)
        posterior->shapes.items[i] = shape;
    posterior->follows_knots |= !is_flat;
    posterior->noise = fmax(line.scatter, knots_typical_noise(knots));
    posterior->drift = margin + fabs(line.slope - shape.power);
}

/* What each curve says, in one array for each question. */
typedef struct {
    double powers[SHAPE_COUNT];
    double exponents[SHAPE_COUNT];
    double least_exponents[SHAPE_COUNT];
    double leading_shares[SHAPE_COUNT];
    double log_share;
    double roughness; /* the mean error of a step of width 1 at the top; a smooth curve has none */
} Opinions;

/* Over the top stretch. A constant is taken off only if growth has overtaken it: until then, what looks like
 * growth may be a blip on a flat curve. */
static double seen_slope(const Shape *shape, double power) {
    const double kept = shape->constant > 0.5 ? shape->constant : 0;
    const double leading = 1 - shape->constant - shape->linear;
    const double below = kept + shape->linear / TOP_STRETCH + leading * pow(TOP_STRETCH, -power);
    return log((kept + shape->linear + leading) / below) / log(TOP_STRETCH);
}

static Opinions gather_opinions(const Shapes *shapes) {
    Opinions opinions = {0};
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        const Shape *shape = &shapes->items[i];
        const double leading = 1 - shape->constant - shape->linear;
        const double power =
            shape->power + shapes->power_offsets[i] + (shape->has_log ? 1 / log(shapes->top_n) : 0);
        const double growing = leading + shape->linear;
        opinions.powers[i] = power;
        const bool misfits = shape->texture == TEXTURE_ROUGH || shape->error_scale > MISFIT_ERROR_SCALE;
        const bool leads = leading >= (misfits ? LEADING_SHARE_IF_MISFIT : LEADING_SHARE) * growing;
        opinions.exponents[i] = leads ? power : (shape->linear + leading * power) / growing;
        opinions.least_exponents[i] = fmin(opinions.exponents[i], misfits ? seen_slope(shape, power) : power);
        opinions.leading_shares[i] = leading;
        opinions.log_share += shape->has_log ? 1.0 / SHAPE_COUNT : 0;
        opinions.roughness +=
            shape->texture == TEXTURE_ROUGH ? ROUGHNESS * shape->error_scale / SHAPE_COUNT : 0;
    }
    return opinions;
}

/* The fit lies just under every minimum. What people read should touch the lowest, so that exact times of
 * 100 ms + 10 us x n come out as that. */
static double gap_below(const Knots *knots, const Shape *shape, double top_n) {
    double gap = INFINITY;
    for (size_t i = 0; i < knots->count; i++)
        gap = fmin(gap, knots->items[i].cost / shape_cost(shape, top_n, knots->items[i].n));
    return fmax(1, gap);
}

static Shape write_formula(const Knots *knots, const Shapes *shapes, Opinions *opinions, Fit *fit) {
    const double top_n = shapes->top_n;
    fit->has_log = opinions->log_share > 0.5;
    /* The factor is fitted to the power as it will be shown. */
    fit->power = fit->has_log ? 1 : round(100 * stats_median(opinions->powers, SHAPE_COUNT)) / 100;
    const Texture texture = shapes->rough_share > 0.5 ? TEXTURE_ROUGH : TEXTURE_SMOOTH;
    Shape shape = posterior_formula(knots, texture, fit->power, fit->has_log);
    shape.level *= gap_below(knots, &shape, top_n);
    fit->constant = shape.level * shape.constant;
    fit->linear = shape.level * shape.linear / top_n;
    fit->factor = shape.level * (1 - shape.constant - shape.linear) / pow(top_n, fit->power) /
                  (fit->has_log ? log2(top_n) : 1);
    return shape;
}

/* The likelihood forgives a few wild knots, as it must to find the curve. The intervals should not. */
static double top_scatter(const Knots *knots, const Shape *shape) {
    const size_t top = knots->count - 1;
    Squares about_mean = {.size = 1};
    double total_weight = 0;
    double hidden = 0;
    for (size_t i = 0; i < knots->count; i++) {
        const Knot *knot = &knots->items[i];
        const double weight = exp(-knots_run(knots, i, top) / TOP_REACH);
        squares_add(&about_mean, (double[]){1, 0, 0},
                    log(knot->cost / shape_cost(shape, knots->items[top].n, knot->n)), weight);
        total_weight += weight;
        hidden += weight * knot->irregularity * knot->irregularity;
    }
    return squares_solve(&about_mean) ? sqrt((about_mean.residual + hidden) / total_weight) : NAN;
}

void reading_of_growth(const Knots *knots, Fit *fit, FitPosterior *posterior) {
    const Shapes *shapes = &posterior->shapes;
    Opinions opinions = gather_opinions(shapes);
    const Shape formula = write_formula(knots, shapes, &opinions, fit);
    const double scatter = top_scatter(knots, &formula);
    const double misfit = fmax(0, scatter - 2 * knots_typical_noise(knots));
    const double slope_error = 2 * misfit / fmin(TOP_REACH, knots_run(knots, 0, knots->count - 1));

    const double exponent = stats_median(opinions.exponents, SHAPE_COUNT);
    const double margin = fmax(LEAST_EXPONENT_MARGIN, fmax(opinions.roughness, slope_error));
    fit->exponent = (Estimate){
        exponent,
        exponent - hypot(margin, exponent - stats_quantile(opinions.least_exponents, SHAPE_COUNT, 0.05)),
        exponent + hypot(margin, stats_quantile(opinions.exponents, SHAPE_COUNT, 0.95) - exponent)};
    if (!(scatter < POOR_ERROR))
        fit->quality = FIT_POOR;
    else
        fit->quality =
            stats_median(opinions.leading_shares, SHAPE_COUNT) < 0.5 ? FIT_STILL_STEEPENING : FIT_GOOD;
    posterior->follows_knots |= shapes->rough_share > 0.5;
    posterior->noise = hypot(knots_typical_noise(knots), misfit);
    posterior->drift = hypot(LEAST_DRIFT, fmax(M_SQRT2 * opinions.roughness, slope_error));
}

void reading_doubt_growth(const Knots *knots, Fit *fit) {
    const size_t top = knots->count - 1;
    size_t from = top - 1;
    while (from > 0 && knots_run(knots, from, top) < log(TOP_STRETCH))
        from--;
    const double slope = fmax(0, knots_rise(knots, from, top) / knots_run(knots, from, top));
    fit->exponent.value = fmin(fit->exponent.value, slope);
    fit->exponent.low = fmin(fit->exponent.low, 0);
    if (fit->quality == FIT_GOOD)
        fit->quality = FIT_STILL_STEEPENING;
}
