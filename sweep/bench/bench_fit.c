/* How well the fit predicts four times beyond the data, beside a ruler: on seeded curves whose truth is
 * known, and on the measured curves in $SIMSWEEP_TEST_DATA/real_curves.json, if that is set. Usage: bench_fit
 * [--all] [SEED]. With --all, every recipe of curves is scored, not only the first. */
#include "analyse/stats.h"
#include "tests/support/curves.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CURVES = 4000, DEFAULT_SEED = 90210 };

#define CLOSE_EXPONENT 0.15
#define BEYOND 4.0

/* A measured size is predicted from at least five points up to a quarter of it, give or take rounding. */
enum { LEAST_POINTS = 5, CASES_PER_CURVE = 3 };
#define ROUNDING 0.99

/* In per cent: the larger of predicted / true and true / predicted, less 1. */
typedef struct {
    double *values;
    size_t count;
} Errors;

typedef struct {
    Errors fit;
    Errors ruler;
    Errors widths; /* of the intervals, as high over low */
    size_t held;
} Score;

static void add_error(Pool *pool, Errors *errors, double predicted, double truth) {
    *POOL_APPEND(pool, errors->values, errors->count) = 100 * expm1(fabs(log(predicted / truth)));
}

static double quantile(Errors errors, double share) {
    return stats_quantile(errors.values, errors.count, share);
}

/* The log-log line through the last point and the last one at half its size or less. */
static double ruler_predict(const CurvePoint *points, size_t count, double n) {
    const CurvePoint *top = &points[count - 1];
    const CurvePoint *from = top - 1;
    while (from > points && from->n > top->n / 2)
        from--;
    return top->least * pow(n / top->n, curve_slope(from, top));
}

/* Gives the exponent. */
static Estimate score_case(Pool *pool, Score *score, const CurvePoint *points, size_t count, double n,
                           double truth) {
    Pool scratch = {0};
    const Fit fit = fit_curve(&scratch, points, count);
    const Estimate predicted = fit_predict(&fit, n);
    pool_free(&scratch);
    add_error(pool, &score->fit, predicted.value, truth);
    add_error(pool, &score->ruler, ruler_predict(points, count, n), truth);
    add_error(pool, &score->widths, predicted.high, predicted.low);
    score->held += predicted.low <= truth && truth <= predicted.high;
    return fit.exponent;
}

static const char *outcome(bool is_met) {
    return is_met ? "met" : "MISSED";
}

static void print_error(const char *name, const Score *score, int percentile, double target) {
    const double error = quantile(score->fit, percentile / 100.0);
    printf("| fit, %s: error 4x beyond the data, %dth percentile | %.1f%% (a ruler: %.1f%%) | at most %g%% | "
           "%s |\n",
           name, percentile, error, quantile(score->ruler, percentile / 100.0), target,
           outcome(error <= target));
}

static void run_recipe(Pool *pool, const CurveRecipe *recipe, uint64_t seed) {
    Random random = {seed};
    Score score = {0};
    double close = 0;
    double exponents_held = 0;
    const clock_t start = clock();
    for (size_t i = 0; i < CURVES; i++) {
        Curve curve;
        curve_generate(&random, recipe, &curve);
        const double n = BEYOND * curve.points[curve.count - 1].n;
        const Estimate exponent =
            score_case(pool, &score, curve.points, curve.count, n, curve_truth(&curve, n));
        close += fabs(exponent.value - curve.exponent) <= CLOSE_EXPONENT ? 100.0 / CURVES : 0;
        exponents_held +=
            exponent.low <= curve.exponent && curve.exponent <= exponent.high ? 100.0 / CURVES : 0;
    }
    const char *name = pool_format(pool, "generated with %s", recipe->name);
    const double held = 100.0 * (double)score.held / CURVES;
    printf("| fit, %s: exponent within 0.15 | %.1f%% | at least 93%% | %s |\n", name, close,
           outcome(close >= 93));
    print_error(name, &score, 90, 13);
    printf("| fit, %s: the 90%% interval holds the truth | exponent %.1f%%, prediction %.1f%% | at least "
           "85%% | %s |\n",
           name, exponents_held, held, outcome(fmin(exponents_held, held) >= 85));
    printf("| CPU time for a fit, over %d curves | %.0f us | | |\n", CURVES,
           1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / CURVES);
}

/* A row is [n, [seconds, ...]]. */
static CurvePoint read_point(Pool *pool, const json_t *row) {
    const json_t *samples = json_array_get(row, 1);
    CurvePoint point = {.n = json_number_value(json_array_get(row, 0)), .least = INFINITY};
    double *seconds = NULL;
    for (size_t i = 0; i < json_array_size(samples); i++) {
        *POOL_APPEND(pool, seconds, point.sample_count) = json_number_value(json_array_get(samples, i));
        point.least = fmin(point.least, seconds[i]);
    }
    point.samples = seconds;
    return point;
}

/* Its largest sizes are the cases, each at most half the one before. */
static void score_real_curve(Pool *pool, Score *score, const json_t *rows) {
    CurvePoint *points = pool_alloc(pool, json_array_size(rows), sizeof *points);
    for (size_t i = 0; i < json_array_size(rows); i++)
        points[i] = read_point(pool, json_array_get(rows, i));
    double last_n = INFINITY;
    for (size_t far = json_array_size(rows), cases = 0; far-- > 0 && cases < CASES_PER_CURVE;) {
        size_t count = 0;
        while (count < far && points[count].n * BEYOND * ROUNDING <= points[far].n)
            count++;
        if (count >= LEAST_POINTS && points[far].n * 2 * ROUNDING <= last_n) {
            (void)score_case(pool, score, points, count, points[far].n, points[far].least);
            last_n = points[far].n;
            cases++;
        }
    }
}

static bool run_real_curves(Pool *pool, const char *folder) {
    const char *path = pool_format(pool, "%s/real_curves.json", folder);
    json_t *curves = json_load_file(path, 0, NULL);
    Score score = {0};
    for (size_t i = 0; i < json_array_size(curves); i++)
        score_real_curve(pool, &score, json_object_get(json_array_get(curves, i), "points"));
    json_decref(curves);
    if (score.fit.count == 0) {
        fprintf(stderr, "%s: found no curves; expected [{\"points\": [[n, [seconds, ...]], ...]}, ...]\n",
                path);
        return false;
    }
    const char *name = pool_format(pool, "%zu real cases", score.fit.count);
    print_error(name, &score, 50, 5);
    print_error(name, &score, 75, 18);
    print_error(name, &score, 90, 58);
    const double held = 100.0 * (double)score.held / (double)score.fit.count;
    const double width = 1 + quantile(score.widths, 0.5) / 100;
    printf("| fit, %s: the 90%% interval holds the truth | %.1f%% | 88%% to 95%% | %s |\n", name, held,
           outcome(held >= 88 && held <= 95));
    printf("| fit, %s: median high / low of the interval | %.2f | at most 1.8 | %s |\n", name, width,
           outcome(width <= 1.8));
    return true;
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
    Pool pool = {0};
    for (size_t i = 0; i < recipes; i++)
        run_recipe(&pool, &curve_recipes[i], seed);
    const char *folder = getenv("SIMSWEEP_TEST_DATA");
    if (!folder)
        puts("| fit, real curves | skipped: SIMSWEEP_TEST_DATA is not set | | |");
    const bool is_read = !folder || run_real_curves(&pool, folder);
    pool_free(&pool);
    return is_read ? 0 : 2;
}
