/* Seeded cost curves whose truth is known.
 *
 * Exponents run from 0.5 to 3, half of them from the usual menu (with n log n). There are 7 to 13 log-spaced
 * points over two or three decades, a start-up cost of up to a quarter of the top point, and at times a
 * linear term. Each point has 5 samples, with 1 to 10% of one-sided jitter and spikes of about +100% on up to
 * 35%. */
#ifndef SIMSWEEP_TESTS_SUPPORT_CURVES_H
#define SIMSWEEP_TESTS_SUPPORT_CURVES_H

#include "analyse/fit/fit.h"
#include "base/random.h"

typedef enum { JITTER_HALF_NORMAL, JITTER_UNIFORM, JITTER_EXPONENTIAL } Jitter;

/* The choices that the description above leaves open. */
typedef struct {
    const char *name;
    double start_up_chance;
    double linear_chance; /* for exponents above 1 */
    double most_linear;   /* at the top point, over the leading term */
    Jitter jitter;
    bool are_shares_log_uniform;
    bool are_spikes_exponential; /* otherwise they add from 50 to 150% */
} CurveRecipe;

/* The first is the benchmark's, and the others show whether its result depends on those choices. */
enum { CURVE_RECIPE_COUNT = 5 };
extern const CurveRecipe curve_recipes[CURVE_RECIPE_COUNT];

enum { MOST_CURVE_POINTS = 13, CURVE_SAMPLES = 5 };

typedef struct {
    double constant;
    double linear;
    double factor;
    double power;
    bool has_log;
    double exponent; /* the slope of the leading term at the top */
    size_t count;
    CurvePoint points[MOST_CURVE_POINTS];
    double samples[MOST_CURVE_POINTS][CURVE_SAMPLES];
} Curve;

void curve_generate(Random *random, const CurveRecipe *recipe, Curve *curve);
double curve_truth(const Curve *curve, double n);

/* Standard normal. */
double curve_normal(Random *random);

#endif
