#include "tests/unit.h"

#include "analyse/summary.h"
#include "base/random.h"
#include "measure/search.h"
#include "tests/support/scripted.h"

#define BUDGET "[budget]\ntime = 1s\n"
#define WIDE "[target]\ncommand = sim {n}\n" BUDGET "[sweep a]\nn = 100..1M\npoints = 9\n"

typedef struct {
    double crossing;
    double power;
    double start_up;
    double jitter;
    double spike_share;
    double cliff_at; /* the cost is a hundredfold from here to cliff_end */
    double cliff_end;
    Random *random;
} Curve;

static Sample on_curve(Scripted *scripted, const Point *point) {
    const Curve *curve = scripted->context;
    double seconds = curve->start_up + (1 - curve->start_up) * pow(point->n / curve->crossing, curve->power);
    if (point->n >= curve->cliff_at && point->n < curve->cliff_end)
        seconds *= 100;
    if (curve->random)
        seconds *= 1 + random_between(curve->random, 0, curve->jitter) +
                   (random_between(curve->random, 0, 1) < curve->spike_share);
    return scripted_sample(seconds, 0);
}

static Ceiling search(Pool *pool, const char *config, Curve curve, double *spent_s) {
    Scripted *scripted = scripted_open(pool, config, RUN_CEILING, on_curve);
    assert_non_null(scripted);
    Experiment *experiment = &scripted->experiment;
    scripted->context = &curve;
    assert_true(search_ceiling(&experiment->session, experiment->run.results.sweeps, &(Error){0}));
    scripted->context = NULL;
    scripted_close(scripted);
    if (spent_s)
        *spent_s = scripted_elapsed_s(scripted);
    return summarise(pool, &experiment->run)->sweeps[0].ceiling;
}

static Curve random_curve(Random *random) {
    return (Curve){.crossing = exp(random_between(random, log(2e3), log(5e5))),
                   .power = random_between(random, 0.5, 3),
                   .start_up = random_between(random, 0, 0.3)};
}

TEST(any_smooth_crossing_is_bracketed_to_three_percent_in_a_few_budgets) {
    Random random = {17};
    for (int trial = 0; trial < 60; trial++) {
        const Curve curve = random_curve(&random);
        double spent_s;
        const Ceiling ceiling = search(pool, WIDE, curve, &spent_s);
        assert_int_equal(ceiling.basis, BASIS_MEASURED);
        assert_true(ceiling.n.low <= curve.crossing && curve.crossing < ceiling.n.high);
        assert_true(ceiling.n.high <= ceiling.n.low * SEARCH_PRECISION);
        assert_true(spent_s < 14);
    }
}

TEST(noise_never_raises_the_ceiling_and_seldom_lowers_it_much) {
    Random random = {19};
    int close = 0;
    for (int trial = 0; trial < 100; trial++) {
        Curve curve = random_curve(&random);
        curve.power = fmax(1, curve.power);
        curve.jitter = 0.02;
        curve.spike_share = 0.15;
        curve.random = &random;
        const Ceiling ceiling = search(pool, WIDE, curve, NULL);
        assert_true(ceiling.n.value <= curve.crossing);
        close += ceiling.n.value > 0.94 * curve.crossing;
    }
    assert_in_range(close, 95, 100);
}

TEST(a_cliff_is_found_by_bisection_and_the_first_crossing_wins) {
    const Ceiling ceiling = search(pool, WIDE, (Curve){3e5, 1, .cliff_at = 8000, .cliff_end = 20000}, NULL);
    assert_true(ceiling.n.low < 8000 && ceiling.n.high >= 8000 &&
                ceiling.n.high <= ceiling.n.low * SEARCH_PRECISION);
}

TEST(adjacent_legal_sizes_end_the_search) {
    const Ceiling cubes = search(pool,
                                 "[target]\ncommand = lmp {cells}\n" BUDGET "[sweep a]\nn = 100..1M\n"
                                 "cells = round(cbrt(n / 4))\nactual_n = 4 * cells^3\n",
                                 (Curve){15000, .power = 1}, NULL);
    assert_true(cubes.n.value == 13500 && cubes.n.high == 16384);
    const Ceiling small = search(pool, "[target]\ncommand = sim {n}\n" BUDGET "[sweep a]\nn = 1..30\n",
                                 (Curve){7, .power = 3}, NULL);
    assert_true(small.n.value == 7 && small.n.high == 8);
}

TEST(a_range_without_a_crossing_says_on_which_side_it_lies) {
    assert_int_equal(search(pool, WIDE, (Curve){10, .power = 1}, NULL).place, CEILING_BELOW_RANGE);
    assert_int_equal(search(pool, WIDE, (Curve){1e8, .power = 1}, NULL).place, CEILING_ABOVE_RANGE);
}

TEST(a_curve_that_creeps_along_the_budget_does_not_stall_the_search) {
    double spent_s;
    const Ceiling ceiling = search(pool, WIDE, (Curve){5e5, .power = 0.2, .start_up = 0.95}, &spent_s);
    assert_true(ceiling.n.low <= 5e5 && 5e5 < ceiling.n.high);
    assert_true(spent_s < 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_smooth_crossing_is_bracketed_to_three_percent_in_a_few_budgets),
        cmocka_unit_test(noise_never_raises_the_ceiling_and_seldom_lowers_it_much),
        cmocka_unit_test(a_cliff_is_found_by_bisection_and_the_first_crossing_wins),
        cmocka_unit_test(adjacent_legal_sizes_end_the_search),
        cmocka_unit_test(a_range_without_a_crossing_says_on_which_side_it_lies),
        cmocka_unit_test(a_curve_that_creeps_along_the_budget_does_not_stall_the_search),
    };
    return cmocka_run_group_tests_name("ceiling_search", tests, NULL, NULL);
}
