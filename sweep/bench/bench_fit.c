/* How well the fit predicts four times beyond the data, beside a ruler: on seeded curves whose truth is
 * known, and on the measured curves in $SIMSWEEP_TEST_DATA, if that is set. Usage: bench_fit [--all] [SEED].
 * With --all, every recipe of curves is scored, not only the first. */
#include "analyse/stats.h"
#include "tests/support/curves.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

enum { CURVES = 4000, DEFAULT_SEED = 90210 };

#define CLOSE_EXPONENT 0.15
#define BEYOND 4.0

/* A measured size is predicted from at least five points up to a quarter of it, give or take rounding. */
enum { LEAST_POINTS = 5, CASES_PER_CURVE = 3 };
#define ROUNDING 0.99

/* Of a file's repositories, in order of name, every third may be left out whenever the fit is tuned. */
enum { LEFT_OUT_EVERY = 3 };

typedef struct {
    const char *name;
    double median; /* the targets for the error, in per cent */
    double upper_quartile;
    double worst_tenth;
    double width;
    bool has_left_out;
} CurveFile;

static const CurveFile curve_files[] = {{"real_curves.json", 5, 18, 58, 1.8, false},
                                        {"real_curves_2.json", 15, 35, 82, 3, true}};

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

/* A source is "repository@commit:path". */
static const char *repository_of(Pool *pool, const json_t *curve) {
    const char *source = json_string_value(json_object_get(curve, "source"));
    return source ? pool_copy_n(pool, source, strcspn(source, "@")) : "";
}

static bool is_left_out(const Names *repositories, const char *repository) {
    size_t place = 0;
    for (size_t i = 0; i < repositories->count; i++)
        place += strcasecmp(repositories->items[i], repository) <= 0;
    return place % LEFT_OUT_EVERY == 0;
}

static double held_percent(const Score *score) {
    return 100.0 * (double)score->held / (double)score->fit.count;
}

static double median_width(const Score *score) {
    return 1 + quantile(score->widths, 0.5) / 100;
}

static void print_file(Pool *pool, const CurveFile *file, const Score *score) {
    const char *name = pool_format(pool, "%zu cases of %s", score->fit.count, file->name);
    print_error(name, score, 50, file->median);
    print_error(name, score, 75, file->upper_quartile);
    print_error(name, score, 90, file->worst_tenth);
    const double held = held_percent(score);
    printf("| fit, %s: the 90%% interval holds the truth | %.1f%% | 88%% to 95%% | %s |\n", name, held,
           outcome(held >= 88 && held <= 95));
    printf("| fit, %s: median high / low of the interval | %.2f | at most %g | %s |\n", name,
           median_width(score), file->width, outcome(median_width(score) <= file->width));
}

static void print_left_out(const CurveFile *file, const Score *score) {
    printf("| fit, the %zu cases of %s that were left out of tuning: median, 75th and 90th percentile | "
           "%.1f%%, %.1f%%, %.1f%% (a ruler: %.1f%%, %.1f%%, %.1f%%); the interval holds %.1f%%, and is %.2f "
           "wide | | |\n",
           score->fit.count, file->name, quantile(score->fit, 0.5), quantile(score->fit, 0.75),
           quantile(score->fit, 0.9), quantile(score->ruler, 0.5), quantile(score->ruler, 0.75),
           quantile(score->ruler, 0.9), held_percent(score), median_width(score));
}

static bool run_real_curves(Pool *pool, const char *folder, const CurveFile *file) {
    const char *path = pool_format(pool, "%s/%s", folder, file->name);
    if (access(path, F_OK) != 0) {
        printf("| fit, %s | skipped: it is not in SIMSWEEP_TEST_DATA | | |\n", file->name);
        return true;
    }
    json_t *curves = json_load_file(path, 0, NULL);
    Names repositories = {0};
    for (size_t i = 0; i < json_array_size(curves); i++) {
        const char *repository = repository_of(pool, json_array_get(curves, i));
        if (!names_have(&repositories, repository))
            names_append(pool, &repositories, repository);
    }
    Score all = {0};
    Score left_out = {0};
    for (size_t i = 0; i < json_array_size(curves); i++) {
        const json_t *curve = json_array_get(curves, i);
        score_real_curve(pool, &all, json_object_get(curve, "points"));
        if (file->has_left_out && is_left_out(&repositories, repository_of(pool, curve)))
            score_real_curve(pool, &left_out, json_object_get(curve, "points"));
    }
    json_decref(curves);
    if (all.fit.count == 0) {
        fprintf(stderr, "%s: found no curves; expected [{\"points\": [[n, [seconds, ...]], ...]}, ...]\n",
                path);
        return false;
    }
    print_file(pool, file, &all);
    if (left_out.fit.count > 0)
        print_left_out(file, &left_out);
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
    bool is_read = true;
    for (size_t i = 0; folder && i < COUNT_OF(curve_files); i++)
        is_read &= run_real_curves(&pool, folder, &curve_files[i]);
    pool_free(&pool);
    return is_read ? 0 : 2;
}
