/* How well the fit reads seeded curves whose truth is known, beside Google Benchmark's rule.
 * Usage: bench_fit [--all] [SEED]. With --all, every recipe of curves is scored, not only the first. */
#include "analyse/stats.h"
#include "tests/support/curves.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CURVES = 4000, DEFAULT_SEED = 90210 };

#define CLOSE_EXPONENT 0.15
#define BEYOND 4.0

typedef struct {
    double close_percent;
    double errors[CURVES];
} Score;

static void score_add(Score *score, size_t index, const Curve *curve, double exponent, double predicted) {
    const double truth = curve_truth(curve, BEYOND * curve->points[curve->count - 1].n);
    score->close_percent += fabs(exponent - curve->exponent) <= CLOSE_EXPONENT ? 100.0 / CURVES : 0;
    score->errors[index] = 100 * fabs(predicted / truth - 1);
}

/* Google Benchmark fits one coefficient to every repetition, by least squares, for each of 1, log n, n,
 * n log n, n^2 and n^3, and takes the class with the least root-mean-square error. */
static void score_google(Score *score, size_t index, const Curve *curve) {
    static const Curve classes[] = {{.factor = 1, .power = 0}, {.factor = 1, .power = 0, .has_log = true},
                                    {.factor = 1, .power = 1}, {.factor = 1, .power = 1, .has_log = true},
                                    {.factor = 1, .power = 2}, {.factor = 1, .power = 3}};
    Curve best = classes[0];
    double most_explained = 0;
    for (size_t class = 0; class < COUNT_OF(classes); class ++) {
        double products = 0;
        double squares = 0;
        for (size_t i = 0; i < curve->count; i++) {
            const double term = curve_truth(&classes[class], curve->points[i].n);
            for (size_t j = 0; j < CURVE_SAMPLES; j++) {
                products += term * curve->samples[i][j];
                squares += term * term;
            }
        }
        if (products * products / squares > most_explained) {
            most_explained = products * products / squares;
            best = classes[class];
            best.factor = products / squares;
        }
    }
    const double top_n = curve->points[curve->count - 1].n;
    score_add(score, index, curve, best.power + (best.has_log ? 1 / log(top_n) : 0),
              curve_truth(&best, BEYOND * top_n));
}

static double percent_if_held(Estimate estimate, double truth) {
    return estimate.low <= truth && truth <= estimate.high ? 100.0 / CURVES : 0;
}

static const char *outcome(bool is_met) {
    return is_met ? "met" : "MISSED";
}

static void run_recipe(const CurveRecipe *recipe, uint64_t seed) {
    Random random = {seed};
    Score ours = {0};
    Score google = {0};
    double exponents_held = 0;
    double predictions_held = 0;
    clock_t spent = 0;
    for (size_t i = 0; i < CURVES; i++) {
        Pool pool = {0};
        Curve curve;
        curve_generate(&random, recipe, &curve);
        spent -= clock();
        const Fit fit = fit_curve(&pool, curve.points, curve.count);
        spent += clock();
        const double far_n = BEYOND * curve.points[curve.count - 1].n;
        const Estimate predicted = fit_predict(&fit, far_n);
        score_add(&ours, i, &curve, fit.exponent.value, predicted.value);
        score_google(&google, i, &curve);
        exponents_held += percent_if_held(fit.exponent, curve.exponent);
        predictions_held += percent_if_held(predicted, curve_truth(&curve, far_n));
        pool_free(&pool);
    }
    const double error = stats_quantile(ours.errors, CURVES, 0.9);
    printf(
        "| fit, %s: exponent within 0.15 | %.1f%% (Google Benchmark's rule: %.0f%%) | at least 93%% | %s |\n",
        recipe->name, ours.close_percent, google.close_percent, outcome(ours.close_percent >= 93));
    printf(
        "| fit, %s: error 4x beyond the data, 90th percentile | %.1f%% (Google Benchmark's rule: %.0f%%) | "
        "at most 13%% | %s |\n",
        recipe->name, error, stats_quantile(google.errors, CURVES, 0.9), outcome(error <= 13));
    printf("| fit, %s: the 90%% interval holds the truth | exponent %.1f%%, prediction %.1f%% | at least "
           "85%% | %s |\n",
           recipe->name, exponents_held, predictions_held,
           outcome(fmin(exponents_held, predictions_held) >= 85));
    printf("| CPU time for a fit, over %d curves | %.0f us | | |\n", CURVES,
           1e6 * (double)spent / CLOCKS_PER_SEC / CURVES);
}

int main(int count, char **arguments) {
    size_t recipes = 1;
    uint64_t seed = DEFAULT_SEED;
    for (int i = 1; i < count; i++) {
        char *end = NULL;
        if (strcmp(arguments[i], "--all") == 0)
            recipes = CURVE_RECIPE_COUNT;
        else
            seed = strtoull(arguments[i], &end, 10);
        if (end && *end) {
            fputs("usage: bench_fit [--all] [SEED]\n", stderr);
            return 2;
        }
    }
    for (size_t i = 0; i < recipes; i++)
        run_recipe(&curve_recipes[i], seed);
    return 0;
}
