#include "tests/support/curves.h"

#include <math.h>

const CurveRecipe curve_recipes[CURVE_RECIPE_COUNT] = {
    {"half-normal jitter", 0.75, 0.33, 0.5, JITTER_HALF_NORMAL, false, false},
    {"uniform jitter", 1, 0.33, 0.3, JITTER_UNIFORM, false, false},
    {"exponential jitter and spikes", 0.5, 0.33, 0.5, JITTER_EXPONENTIAL, false, true},
    {"lower terms of any magnitude", 1, 0.5, 1, JITTER_HALF_NORMAL, true, true},
    {"large and frequent linear terms", 1, 0.5, 1, JITTER_EXPONENTIAL, false, false}};

static bool happens(Random *random, double chance) {
    return random_between(random, 0, 1) < chance;
}

static double exponential(Random *random) {
    return -log1p(-random_between(random, 0, 1));
}

double curve_normal(Random *random) {
    const double radius = sqrt(2 * exponential(random));
    return radius * cos(random_between(random, 0, 2 * M_PI));
}

static double share_up_to(Random *random, const CurveRecipe *recipe, double most) {
    return most * (recipe->are_shares_log_uniform ? pow(10, random_between(random, -3, 0))
                                                  : random_between(random, 0, 1));
}

static double jitter_of(Random *random, Jitter jitter) {
    if (jitter == JITTER_UNIFORM)
        return random_between(random, 0, 1);
    return jitter == JITTER_EXPONENTIAL ? exponential(random) : fabs(curve_normal(random));
}

double curve_truth(const Curve *curve, double n) {
    return curve->constant + curve->linear * n +
           curve->factor * pow(n, curve->power) * (curve->has_log ? log2(n) : 1);
}

static void choose_truth(Random *random, const CurveRecipe *recipe, double top_n, Curve *curve) {
    static const double menu[] = {1, 0.5, 1, 1.5, 2, 3}; /* the first is n log n */
    const size_t choice = random_below(random, 2 * COUNT_OF(menu));
    *curve = (Curve){.power = choice < COUNT_OF(menu) ? menu[choice] : random_between(random, 0.5, 3),
                     .has_log = choice == 0,
                     .factor = 1};
    curve->exponent = curve->power + (curve->has_log ? 1 / log(top_n) : 0);
    curve->factor = pow(10, random_between(random, -3, 1)) / curve_truth(curve, top_n);
    if (curve->exponent > 1 && happens(random, recipe->linear_chance))
        curve->linear = share_up_to(random, recipe, recipe->most_linear) * curve_truth(curve, top_n) / top_n;
    if (happens(random, recipe->start_up_chance)) {
        const double share = share_up_to(random, recipe, 0.25);
        curve->constant = curve_truth(curve, top_n) * share / (1 - share);
    }
}

void curve_generate(Random *random, const CurveRecipe *recipe, Curve *curve) {
    const double low_n = pow(10, random_between(random, 1, 4));
    const double span = happens(random, 0.5) ? 100 : 1000;
    choose_truth(random, recipe, round(low_n * span), curve);
    curve->count = 7 + random_below(random, 7);
    const double jitter = random_between(random, 0.01, 0.1);
    const double spike_chance = random_between(random, 0, 0.35);
    for (size_t i = 0; i < curve->count; i++) {
        const double n = round(low_n * pow(span, (double)i / (double)(curve->count - 1)));
        curve->points[i] = (CurvePoint){n, INFINITY, curve->samples[i], CURVE_SAMPLES, NULL, 0};
        for (size_t j = 0; j < CURVE_SAMPLES; j++) {
            double excess = jitter * jitter_of(random, recipe->jitter);
            if (happens(random, spike_chance))
                excess +=
                    recipe->are_spikes_exponential ? exponential(random) : random_between(random, 0.5, 1.5);
            curve->samples[i][j] = curve_truth(curve, n) * (1 + excess);
            curve->points[i].least = fmin(curve->points[i].least, curve->samples[i][j]);
        }
    }
}
