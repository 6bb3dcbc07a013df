/* How often the serial share's interval holds the truth, over seeded studies. Most have an overhead that is
 * not among the fit's own. Usage: bench_scaling [STUDIES [SEED]]. */
#include "analyse/scaling/study.h"
#include "analyse/stats.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_STUDIES = 1000, DEFAULT_SEED = 4711 };

typedef enum {
    AMDAHL,
    BROADCAST,
    TREE,
    ALL_TO_ALL,
    CONTENTION,
    HALO,
    IMBALANCE,
    WEAK_TREE,
    RECIPE_COUNT
} Recipe;

static const char *const recipe_names[RECIPE_COUNT] = {
    "no overhead",  "p", "whole rounds of log p", "p log p", "p^1.5", "a halo in 3D", "uneven shares",
    "weak, log^2 p"};

static double overhead_of(Recipe recipe, double workers, double chunks) {
    const double shapes[RECIPE_COUNT] = {0,
                                         workers - 1,
                                         ceil(log2(workers)),
                                         workers * log2(workers),
                                         pow(workers, 1.5) - 1,
                                         pow(workers, -2.0 / 3) - 1 / workers,
                                         ceil(chunks / workers) / chunks - 1 / workers,
                                         pow(log2(workers), 2)};
    return shapes[recipe];
}

static double amdahl_s(Recipe recipe, double serial, double workers) {
    return (serial + (1 - serial) / workers) * (recipe == WEAK_TREE ? workers : 1);
}

static double log_between(Random *random, double low, double high) {
    return exp(random_between(random, log(low), log(high)));
}

/* Noise only adds time to a sample; and each count is also a little off, in a way that repeats. */
static Run make_study(Pool *pool, Random *random, Recipe recipe, double serial) {
    const bool doubles = random_below(random, 3) > 0;
    const size_t counts = 4 + random_below(random, 6);
    const size_t repetitions = 1 + random_below(random, 7);
    const double top = doubles ? ldexp(1, (int)counts - 1) : (double)counts;
    const double chunks = round(top * random_between(random, 20, 100));
    const double noise = log_between(random, 0.003, 0.1);
    const double wobble = random_between(random, 0, 0.02);
    const double weight =
        recipe == AMDAHL || recipe == IMBALANCE
            ? 1
            : log_between(random, 0.05, 1) * amdahl_s(recipe, serial, top) / overhead_of(recipe, top, chunks);
    Run run = run_blank(RUN_SWEEP);
    Sweep *sweep = run_add_sweep(pool, &run, "study", SWEEP_CURVE);
    sweep->axis = (Axis){.kind = AXIS_OF_WORKERS, .is_weak = recipe == WEAK_TREE};
    for (size_t i = 0; i < counts; i++) {
        Point *point = sweep_add_point(pool, sweep, doubles ? ldexp(1, (int)i) : (double)i + 1);
        const double seconds =
            (amdahl_s(recipe, serial, point->n) + weight * overhead_of(recipe, point->n, chunks)) *
            (1 + random_between(random, -wobble, wobble));
        for (size_t j = 0; j < repetitions; j++) {
            Sample sample = sample_blank(SAMPLE_OK);
            sample.seconds = seconds * (1 - noise * log1p(-random_between(random, 0, 1)));
            point_add_sample(pool, sweep, point, &sample);
        }
    }
    return run;
}

int main(int count, char **arguments) {
    const size_t studies = count > 1 ? strtoul(arguments[1], NULL, 10) : DEFAULT_STUDIES;
    Random random = {count > 2 ? strtoull(arguments[2], NULL, 10) : DEFAULT_SEED};
    Pool pool = {0};
    double *widths = pool_alloc(&pool, studies, sizeof *widths);
    double *errors = pool_alloc(&pool, studies, sizeof *errors);
    double held[RECIPE_COUNT] = {0};
    double made[RECIPE_COUNT] = {0};
    double share_held = 0;
    for (size_t i = 0; i < studies; i++) {
        Pool scratch = {0};
        const Recipe recipe = (Recipe)(i % RECIPE_COUNT);
        const double serial = log_between(&random, 0.005, 0.4);
        const Run run = make_study(&scratch, &random, recipe, serial);
        const Estimate found = summarise(&scratch, &run)->studies->law.serial;
        const bool holds = found.low <= serial && serial <= found.high;
        held[recipe] += holds;
        made[recipe]++;
        share_held += holds / (double)studies;
        widths[i] = 100 * (found.high - found.low);
        errors[i] = 100 * fabs(found.value - serial);
        pool_free(&scratch);
    }
    printf("| the serial share's interval holds, of %zu studies | %.1f%% | at least 85%% | %s |\n", studies,
           100 * share_held, share_held >= 0.85 ? "met" : "MISSED");
    for (Recipe recipe = 0; recipe < RECIPE_COUNT; recipe++)
        printf("| of those with %s | %.0f%% | | |\n", recipe_names[recipe],
               100 * held[recipe] / made[recipe]);
    printf("| its median width, and the share's median error | %.1f and %.1f points of per cent | | |\n",
           stats_median(widths, studies), stats_median(errors, studies));
    pool_free(&pool);
    return 0;
}
