#include "analyse/fit.h"

#include "analyse/breaks.h"
#include "analyse/predict.h"
#include "analyse/stats.h"

enum { LEAST_KNOTS = 3 };

/* The largest n must be this many times the smallest, and the cost grow by this factor, to show a rate. */
#define LEAST_SPAN 1.3
#define LEAST_GROWTH 1.04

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

/* The typical error of a step, in log cost, beyond which the fit is poor. */
#define POOR_ERROR 0.25

static bool can_show_a_rate(const Knots *knots) {
    return knots->count >= LEAST_KNOTS && knots_run(knots, 0, knots->count - 1) >= log(LEAST_SPAN);
}

/* Whether the top stands above the lower half by more than the noise, and than the curve ever falls. */
static bool grows(const Knots *knots) {
    double lower[MOST_KNOTS];
    const size_t lower_count = knots->count / 2;
    double least_rise = fmax(log(LEAST_GROWTH), 4 * knots_typical_noise(knots));
    for (size_t i = 1; i < knots->count; i++)
        least_rise = fmax(least_rise, -1.5 * knots_rise(knots, i - 1, i));
    for (size_t i = 0; i < lower_count; i++)
        lower[i] = knots_rise(knots, i, knots->count - 1);
    return stats_median(lower, lower_count) > least_rise;
}

/* For knots that do not grow: a level, or a straight line if they clearly fall or wander. */
static void read_level(const Knots *knots, Fit *fit, FitPosterior *posterior) {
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
    const bool is_flat = line.scatter < POOR_ERROR / 2 && fabs(line.slope * log_n[0]) < POOR_ERROR;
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

/* The last knot may be a cliff, and either end may have been disturbed. */
static void settle_ends(Pool *pool, Knots *knots, Fit *fit, FitPosterior *posterior) {
    Knots *measured = &posterior->knots;
    const Knot last = knots->items[knots->count - 1];
    const double excess = breaks_drop_end(knots, true, &posterior->shapes);
    if (excess > MOST_END_DISTURBANCE) {
        *POOL_APPEND(pool, fit->cliffs, fit->cliff_count) = (Cliff){knots->items[knots->count - 1].n, excess};
        for (size_t i = 0; i < knots->count; i++)
            knots->items[i].cost *= excess;
        posterior->follows_knots = true;
    } else if (excess > 1) {
        *POOL_APPEND(pool, fit->disturbed_n, fit->disturbed_count) = last.n;
        knots_remove(measured, measured->count - 1, 1);
        posterior->top_doubt = excess;
    }
    if (posterior->shapes.rough_share > 0.5 && fit->cliff_count == 0 &&
        breaks_drop_end(knots, false, &posterior->shapes) > 1) {
        *POOL_APPEND(pool, fit->disturbed_n, fit->disturbed_count) = measured->items[0].n;
        knots_remove(measured, 0, 1);
    }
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
        const double growing_below = shape->linear / TOP_STRETCH + leading * pow(TOP_STRETCH, -power);
        opinions.least_exponents[i] =
            fmin(opinions.exponents[i], misfits ? log(growing / growing_below) / log(TOP_STRETCH) : power);
        opinions.leading_shares[i] = leading;
        opinions.log_share += shape->has_log ? 1.0 / SHAPE_COUNT : 0;
        opinions.roughness +=
            shape->texture == TEXTURE_ROUGH ? ROUGHNESS * shape->error_scale / SHAPE_COUNT : 0;
    }
    return opinions;
}

static void write_formula(const Knots *knots, const Shapes *shapes, Opinions *opinions, Fit *fit) {
    const double top_n = shapes->top_n;
    fit->has_log = opinions->log_share > 0.5;
    /* The factor is fitted to the power as it will be shown. */
    fit->power = fit->has_log ? 1 : round(100 * stats_median(opinions->powers, SHAPE_COUNT)) / 100;
    const Texture texture = shapes->rough_share > 0.5 ? TEXTURE_ROUGH : TEXTURE_SMOOTH;
    const Shape shape = posterior_formula(knots, texture, fit->power, fit->has_log);
    fit->constant = shape.level * shape.constant;
    fit->linear = shape.level * shape.linear / top_n;
    fit->factor = shape.level * (1 - shape.constant - shape.linear) / pow(top_n, fit->power) /
                  (fit->has_log ? log2(top_n) : 1);
}

static void read_growth(const Knots *knots, Fit *fit, FitPosterior *posterior) {
    const Shapes *shapes = &posterior->shapes;
    Opinions opinions = gather_opinions(shapes);
    write_formula(knots, shapes, &opinions, fit);

    const double exponent = stats_median(opinions.exponents, SHAPE_COUNT);
    const double margin = fmax(LEAST_EXPONENT_MARGIN, opinions.roughness);
    fit->exponent = (Estimate){
        exponent,
        exponent - hypot(margin, exponent - stats_quantile(opinions.least_exponents, SHAPE_COUNT, 0.05)),
        exponent + hypot(margin, stats_quantile(opinions.exponents, SHAPE_COUNT, 0.95) - exponent)};
    if (opinions.roughness > POOR_ERROR)
        fit->quality = FIT_POOR;
    else
        fit->quality =
            stats_median(opinions.leading_shares, SHAPE_COUNT) < 0.5 ? FIT_STILL_STEEPENING : FIT_GOOD;
    posterior->follows_knots |= shapes->rough_share > 0.5;
    posterior->noise = knots_typical_noise(knots);
    posterior->drift = hypot(LEAST_DRIFT, M_SQRT2 * opinions.roughness);
}

/* Thinning may have left out the very point after which a cliff comes. */
static void place_cliff(const CurvePoint *points, size_t count, const Knots *knots, Cliff *cliff) {
    const Knot *above = knots->items;
    while (above->n <= cliff->after_n)
        above++;
    const double from_n = cliff->after_n;
    const CurvePoint *previous = NULL;
    double steepest = 0;
    for (size_t i = 0; i < count && points[i].n <= above->n; i++) {
        if (points[i].n < from_n || !curve_point_is_usable(&points[i]))
            continue;
        if (previous && points[i].least / previous->least > steepest) {
            steepest = points[i].least / previous->least;
            cliff->after_n = previous->n;
        }
        previous = &points[i];
    }
}

Fit fit_curve(Pool *pool, const CurvePoint *points, size_t count) {
    Fit fit = {.quality = FIT_TOO_FEW_POINTS, .exponent = UNKNOWN_ESTIMATE, .low_n = NAN, .high_n = NAN};
    Knots knots = knots_choose(points, count);
    if (!can_show_a_rate(&knots))
        return fit;
    fit.low_n = knots.items[0].n;
    fit.high_n = knots.items[knots.count - 1].n;
    breaks_find(pool, &knots, &fit);

    FitPosterior *posterior = pool_alloc(pool, 1, sizeof *posterior);
    *posterior = (FitPosterior){.knots = knots, .follows_knots = fit.cliff_count > 0, .top_doubt = 1};
    knots = breaks_above_cliffs(&knots, &fit);
    const bool has_shapes = grows(&knots) && posterior_sample(&knots, &posterior->shapes);
    if (has_shapes)
        settle_ends(pool, &knots, &fit, posterior);
    if (has_shapes && grows(&knots))
        read_growth(&knots, &fit, posterior);
    else
        read_level(&knots, &fit, posterior);

    for (size_t i = 0; i < fit.cliff_count; i++)
        place_cliff(points, count, &posterior->knots, &fit.cliffs[i]);
    stats_sort(fit.disturbed_n, fit.disturbed_count);
    fit.posterior = posterior;
    return fit;
}
