#include "analyse/fit/shape.h"

#include "analyse/stats.h"

/* A term must be this share of some knot to be seen at all. */
#define VISIBLE_SHARE 0.05

/* A power that is less than this share of the top is more likely a slight bend than a term. */
#define SLIGHT_SHARE 0.15

/* A rough curve's expected error grows by this share for each factor of e below the top. */
#define ROUGHER_BELOW 0.5

enum { CONSTANT, LINEAR };

/* With an inverse-gamma prior on the errors' scale, `count` errors whose scaled sum is S have density
 * this * (1 + S / confidence)^-(confidence + count). */
static double scale_normaliser(unsigned confidence, size_t count) {
    double product = 1;
    for (size_t i = 0; i < count; i++)
        product *= 1 + (double)i / confidence;
    return product;
}

Evidence shape_evidence(const Knots *knots) {
    const Knot *top = &knots->items[knots->count - 1];
    Evidence evidence = {.count = knots->count,
                         .top_n = top->n,
                         .top_cost = top->cost,
                         .confidence = {knots->is_noise_measured ? 6 : 1, 2},
                         .least_shares = {VISIBLE_SHARE, VISIBLE_SHARE}};
    for (Texture texture = 0; texture < TEXTURE_COUNT; texture++)
        evidence.normaliser[texture] = scale_normaliser(evidence.confidence[texture], knots->count - 1);
    for (size_t i = 0; i < knots->count; i++) {
        const Knot *knot = &knots->items[i];
        evidence.x[i] = knot->n / top->n;
        evidence.log_x[i] = log(evidence.x[i]);
        evidence.inverse_cost[i] = top->cost / knot->cost;
        evidence.weights[TEXTURE_SMOOTH][i] = 1 / knot->noise;
        evidence.total_weight += 1 / knot->noise;
        evidence.normaliser[TEXTURE_SMOOTH] /= knot->noise;
        const double visible = VISIBLE_SHARE / evidence.inverse_cost[i];
        evidence.least_shares[CONSTANT] = fmin(evidence.least_shares[CONSTANT], visible);
        evidence.least_shares[LINEAR] = fmin(evidence.least_shares[LINEAR], visible / evidence.x[i]);
        if (i == 0)
            continue;
        const double roughness = ROUGHNESS * (1 - ROUGHER_BELOW * evidence.log_x[i]);
        const double error = sqrt(roughness * roughness * (evidence.log_x[i] - evidence.log_x[i - 1]) +
                                  (knot[0].noise * knot[0].noise + knot[-1].noise * knot[-1].noise) / 2);
        evidence.weights[TEXTURE_ROUGH][i] = 1 / error;
        evidence.normaliser[TEXTURE_ROUGH] /= 2 * error;
    }
    evidence.normaliser[TEXTURE_SMOOTH] /= evidence.total_weight;
    for (size_t term = CONSTANT; term <= LINEAR; term++)
        evidence.log_ranges[term] = log1p(1 / evidence.least_shares[term]);
    return evidence;
}

/* The unknowns are the level, then the level times each share that the form has. */
bool shape_prepare(const Evidence *evidence, Family *family) {
    const Form form = family->form;
    Squares *squares = &family->squares;
    *squares = (Squares){.size = 1U + form.has_constant + form.has_linear};
    double before[3] = {0};
    for (size_t i = 0; i < evidence->count; i++) {
        const double leading = family->leading[i] * evidence->inverse_cost[i];
        const double constant = evidence->inverse_cost[i] - leading;
        const double linear = form.has_linear ? evidence->x[i] * evidence->inverse_cost[i] - leading : 0;
        const double row[] = {leading, form.has_constant ? constant : linear, form.has_constant ? linear : 0};
        const double weight = evidence->weights[form.texture][i];
        if (form.texture == TEXTURE_SMOOTH) {
            squares_add(squares, row, weight / (weight + 1), weight * weight);
            continue;
        }
        squares_add(squares, (double[]){row[0] - before[0], row[1] - before[1], row[2] - before[2]}, 0,
                    weight * weight / 2);
        for (size_t j = 0; j < COUNT_OF(before); j++)
            before[j] = row[j];
    }
    if (form.texture == TEXTURE_ROUGH) /* steps say nothing of the level, so the top knot fixes it */
        squares_add(squares, before, 1, 1e8);
    if (!squares_solve(squares) || !(squares->solution[0] > 0))
        return false;
    const double confidence = evidence->confidence[form.texture];
    family->spread =
        0.7 * sqrt((confidence + squares->residual) / (confidence + (double)evidence->count - 2));
    return true;
}

/* Student's t with two degrees of freedom has heavy tails, and needs only square roots. */
static double t_below(double t) {
    return 0.5 + t / (2 * sqrt(2 + t * t));
}

/* A quantile of that distribution, cut off at 0 and `most`. Divides `weight` by the density there. */
static double draw_share(double centre, double width, double most, double quantile, double *weight) {
    const double low = t_below(-centre / width);
    const double range = t_below((most - centre) / width) - low;
    const double below = low + quantile * range;
    const double root = sqrt(2 * below * (1 - below));
    *weight *= range * width / (root * root * root);
    return stats_clamp(centre + width * (2 * below - 1) / root, 0, most);
}

/* A lower term is most often a modest share of the top, but may be of any size or order of magnitude. */
static double share_prior(const Evidence *evidence, size_t term, double share) {
    const double modest = term == CONSTANT ? 0.3 : 0.45;
    return (share < modest ? 0.55 / modest : 0) + 0.1 +
           0.35 / ((share + evidence->least_shares[term]) * evidence->log_ranges[term]);
}

static double whole_power(double base, size_t exponent) {
    double product = 1;
    for (; exponent > 0; exponent /= 2) {
        product *= exponent % 2 ? base : 1;
        base *= base;
    }
    return product;
}

/* Close to log(a / b), but bounded, so that one wild knot cannot decide everything. */
static double log_ratio(double a, double b) {
    return 2 * (a - b) / (a + b);
}

/* Also settles the shape's level and error scale. */
static double likelihood(const Evidence *evidence, const Family *family, Shape *shape) {
    const Texture texture = shape->texture;
    const double *weights = evidence->weights[texture];
    const double leading = 1 - shape->constant - shape->linear;
    double ratios[MOST_KNOTS];
    double highest = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        ratios[i] = (shape->constant + shape->linear * evidence->x[i] + leading * family->leading[i]) *
                    evidence->inverse_cost[i];
        highest = ratios[i] > highest ? ratios[i] : highest;
    }
    double errors = 0;
    if (texture == TEXTURE_SMOOTH)
        for (size_t i = 0; i < evidence->count; i++)
            errors += weights[i] * log_ratio(highest, ratios[i]);
    else
        for (size_t i = 1; i < evidence->count; i++)
            errors += weights[i] * fabs(log_ratio(ratios[i], ratios[i - 1]));

    const size_t observations = evidence->confidence[texture] + evidence->count - 1;
    const double confidence = evidence->confidence[texture];
    shape->error_scale = (confidence + errors) / (double)observations;
    shape->level =
        evidence->top_cost / (texture == TEXTURE_SMOOTH
                                  ? highest * (1 + shape->error_scale / evidence->total_weight)
                                  : 1 + 1 / evidence->weights[TEXTURE_SMOOTH][evidence->count - 1]);
    return evidence->normaliser[texture] * whole_power(confidence / (confidence + errors), observations);
}

double shape_draw(const Evidence *evidence, const Family *family, const double quantiles[2], Shape *shape) {
    const Squares *squares = &family->squares;
    const double level = squares->solution[0];
    *shape = (Shape){.power = family->power, .has_log = family->has_log, .texture = family->form.texture};
    double weight = 1;
    double constant_centre = squares->solution[1] / level;
    if (family->form.has_linear) {
        const size_t last = squares->size - 1;
        const double centre = squares->solution[last] / level;
        shape->linear = draw_share(centre, family->spread / (level * squares->products[last][last]), 1,
                                   quantiles[1], &weight);
        weight *= share_prior(evidence, LINEAR, shape->linear) *
                  fmin(1, pow((1 - shape->linear) / SLIGHT_SHARE, 2));
        constant_centre -= (shape->linear - centre) * squares->products[1][2] / squares->products[1][1];
    }
    if (family->form.has_constant) {
        shape->constant = draw_share(constant_centre, family->spread / (level * squares->products[1][1]),
                                     1 - shape->linear, quantiles[0], &weight);
        weight *= share_prior(evidence, CONSTANT, shape->constant);
    }
    weight *= likelihood(evidence, family, shape);
    return isfinite(weight) && weight > 0 ? weight : 0;
}

double shape_cost(const Shape *shape, double top_n, double n) {
    const double x = n / top_n;
    const double leading = pow(x, shape->power) * (shape->has_log ? log(fmax(n, 1)) / log(top_n) : 1);
    return shape->level *
           (shape->constant + shape->linear * x + (1 - shape->constant - shape->linear) * leading);
}
