/* Shapes that real curves have, from samples to summary. */
#include "tests/unit.h"

#include "analyse/summary.h"
#include "tests/support/exhibits.h"
#include "tests/support/made_runs.h"

#define LIST(...) (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__}))

/* Times at doubling sizes, each with samples that agree within 0.5%. */
static Run run_of(Pool *pool, double first_n, size_t samples, const double *seconds, size_t count) {
    Run run = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
    for (size_t i = 0; i < count; i++) {
        Point *point = sweep_add_point(pool, run.results.sweeps, ldexp(first_n, (int)i));
        for (size_t j = 0; j < samples; j++)
            made_sample(pool, run.results.sweeps, point, SAMPLE_OK, seconds[i] * (1 + 0.001 * (double)j), 0);
    }
    return run;
}

/* It starts at 1 s for n = 1000. */
static Run run_of_slopes(Pool *pool, const double *slopes, size_t count) {
    double *seconds = pool_alloc(pool, count + 1, sizeof *seconds);
    seconds[0] = 1;
    for (size_t i = 0; i < count; i++)
        seconds[i + 1] = seconds[i] * exp2(slopes[i]);
    return run_of(pool, 1000, 1, seconds, count + 1);
}

static const SweepSummary *summary_at(Pool *pool, Run run, double at) {
    run.plan.budget.at = at;
    Run *kept = pool_alloc(pool, 1, sizeof *kept);
    *kept = run;
    return summarise(pool, kept)->sweeps;
}

TEST(a_high_last_point_that_repeats_is_believed) {
    Run run = run_of(pool, 1000, 5, LIST(0.001, 0.002, 0.004, 0.008, 0.016, 0.032, 0.186));
    assert_true(summary_at(pool, run, 128000)->at.cost.value >= 1.95 * 0.186);
    assert_int_equal(summary_at(pool, run, 128000)->fit.disturbed_count, 0);

    run = run_of(pool, 1000, 5, LIST(0.001, 0.002, 0.004, 0.008, 0.016, 0.032));
    made_sample(pool, run.results.sweeps, sweep_add_point(pool, run.results.sweeps, 64000), SAMPLE_OK, 0.186,
                0.122);
    assert_near(summary_at(pool, run, 128000)->at.cost.value, 0.128, 0.02);
    assert_int_equal(summary_at(pool, run, 128000)->fit.disturbed_count, 1);
}

TEST(bodies_that_pile_up_make_a_knee) {
    const Fit *fit =
        &summary_at(pool, run_of(pool, 250, 3, LIST(0.27, 0.61, 1.43, 3.30, 7.94, 41.0)), NAN)->fit;
    assert_int_equal(fit->disturbed_count, 0);
    assert_true(fit->cliff_count == 1 && fit->cliffs->after_n == 4000);
    assert_true(fit->suspected_power > fit->exponent.value && fit->settling_n == 32000);
}

TEST(a_slow_creep_is_not_flattened_back_within_budget) {
    Run run = run_of(pool, 1, 1, LIST(293, 295, 296, 296, 296, 296, 296, 297, 299, 302, 306, 308));
    run.plan.budget.limits[METRIC_TIME] = 305;
    const Estimate cost = summary_at(pool, run, 8192)->at.cost;
    assert_true(cost.value >= 308 && cost.value < 340);
}

TEST(one_steep_step_may_be_a_cache_or_a_device_that_has_filled) {
    const struct {
        double slopes[4];
        double next;
    } cases[] = {{{1.01, 1.18, 1.08, 2.09}, 0.93}, {{0.95, 1.16, 1.10, 1.99}, 1.98}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const SweepSummary *sweep = summary_at(pool, run_of_slopes(pool, cases[i].slopes, 4), 64000);
        const double top_s = sweep->points[4].min;
        const double truth_s = top_s * pow(4, cases[i].next);
        assert_true(sweep->at.cost.value <= 1.01 * top_s * pow(4, cases[i].slopes[3]));
        assert_true(sweep->at.cost.low <= truth_s && truth_s <= sweep->at.cost.high);
    }
}

TEST(a_slight_bend_is_a_suspicion_and_not_the_exponent) {
    const Fit *bent =
        &summary_at(pool, run_of_slopes(pool, LIST(1, 1, 1.01, 1.03, 1.05, 1.1, 1.15)), NAN)->fit;
    assert_near(bent->exponent.value, 1.1, 0.1);
    assert_near(bent->suspected_power, 2, 0.3);
    assert_true(bent->settling_n > 8 * bent->high_n && bent->settling_n < 40 * bent->high_n);
    const Fit *settled =
        &summary_at(pool, run_of_slopes(pool, LIST(1.17, 1.28, 1.44, 1.61, 1.76, 1.86)), NAN)->fit;
    assert_near(settled->exponent.value, 2, 0.05);
    assert_near(settled->suspected_power, 0, 0);
}

TEST(a_rough_start_does_not_hold_the_exponent_below_the_slopes_at_the_top) {
    const Run run = run_of_slopes(pool, LIST(1.47, 1.48, 1.39, 1.62, 1.76, 1.89));
    assert_near(summary_at(pool, run, NAN)->fit.exponent.value, 1.92, 0.1);
}

TEST(a_suspicion_is_reported_with_the_size_that_would_settle_it) {
    const Run knee = run_of_slopes(pool, LIST(1.01, 1.18, 1.08, 2.09));
    assert_contains(exhibit_report(pool, report_json, &knee), "hints at n^2.1, but that is only a suspicion");
    assert_contains(exhibit_report(pool, report_json, &knee), "\"settling_n\": 64000");
    const Run straight = run_of_slopes(pool, LIST(1, 1, 1, 1));
    assert_contains(exhibit_report(pool, report_json, &straight), "\"suspected_power\": null");
}

TEST(sizes_that_are_nearly_equal_have_no_slope) {
    Run run = run_of(pool, 250000, 1, LIST(1, 2, 4));
    (void)made_point(pool, run.results.sweeps, 1000001, SAMPLE_OK, 3);
    const SweepSummary *sweep = summary_at(pool, run, 700000);
    assert_near(sweep->points[2].local_slope, 1, 1e-9);
    assert_true(isnan(sweep->points[3].local_slope));
    assert_true(sweep->at.cost.high < 4);
}

/* A search for the ceiling of a smooth program, and the same with a tenfold jump after 4,000. */
TEST(sizes_that_are_nearly_equal_do_not_make_ordinary_growth_a_cliff) {
    static const struct {
        double n, ms, lost_ms;
    } samples[] = {{1000, 1.824, 0.063},   {4000, 5.185, 0.248},   {16000, 24.968, 3.924},
                   {30673, 48.215, 0.780}, {31370, 55.660, 4.320}, {31370, 48.322, 0.800},
                   {31850, 52.393, 0.856}, {31850, 52.297, 0.946}, {31850, 51.964, 0.922},
                   {36143, 63.037, 1.071}};
    for (size_t cliffs = 0; cliffs <= 1; cliffs++) {
        Run run = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
        Point *point = NULL;
        for (size_t i = 0; i < COUNT_OF(samples); i++) {
            const double unit_s = cliffs > 0 && samples[i].n > 4000 ? 1e-2 : 1e-3;
            if (!point || point->n < samples[i].n)
                point = sweep_add_point(pool, run.results.sweeps, samples[i].n);
            made_sample(pool, run.results.sweeps, point, SAMPLE_OK, samples[i].ms * unit_s,
                        samples[i].lost_ms * unit_s);
        }
        assert_int_equal(summary_at(pool, run, NAN)->fit.cliff_count, cliffs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_high_last_point_that_repeats_is_believed),
        cmocka_unit_test(bodies_that_pile_up_make_a_knee),
        cmocka_unit_test(a_slow_creep_is_not_flattened_back_within_budget),
        cmocka_unit_test(one_steep_step_may_be_a_cache_or_a_device_that_has_filled),
        cmocka_unit_test(a_slight_bend_is_a_suspicion_and_not_the_exponent),
        cmocka_unit_test(a_rough_start_does_not_hold_the_exponent_below_the_slopes_at_the_top),
        cmocka_unit_test(a_suspicion_is_reported_with_the_size_that_would_settle_it),
        cmocka_unit_test(sizes_that_are_nearly_equal_have_no_slope),
        cmocka_unit_test(sizes_that_are_nearly_equal_do_not_make_ordinary_growth_a_cliff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
