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

/* One sample at each of n = 8, 32, ... 524,288. */
static Estimate beyond_a_plateau(Pool *pool, double (*busy_s)(double n), double jitter) {
    Run run = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
    for (int i = 0; i < 9; i++) {
        const double n = ldexp(8, 2 * i);
        (void)made_point(pool, run.results.sweeps, n, SAMPLE_OK, busy_s(n) * (1 + jitter * (i * 5 % 3)));
    }
    return summary_at(pool, run, 2097152)->at.cost;
}

static double filling_s(double n) {
    return fmax(0.6, 2.4 * n / 524288);
}

static double pairwise_s(double n) {
    return 0.6 + 28.8 * pow(n / 524288, 2);
}

TEST(a_device_that_fills_goes_on_linearly_but_a_square_that_has_shown_does_not) {
    assert_near(beyond_a_plateau(pool, filling_s, 0).value, 9.6, 0.1);
    assert_near(beyond_a_plateau(pool, filling_s, 0.01).value, 9.6, 1.5);
    assert_near(beyond_a_plateau(pool, pairwise_s, 0).value, pairwise_s(2097152), 10);
}

TEST(slopes_that_rise_in_turn_are_steepening_and_only_a_sudden_one_is_a_cliff) {
    const Run rising[] = {run_of_slopes(pool, LIST(1.35, 1.80, 2.19)),
                          run_of_slopes(pool, LIST(1, 1.1, 1.35, 1.80, 2.19))};
    for (size_t i = 0; i < COUNT_OF(rising); i++) {
        const Fit *fit = &summary_at(pool, rising[i], NAN)->fit;
        assert_int_equal(fit->cliff_count, 0);
        assert_int_equal(fit->quality, FIT_STILL_STEEPENING);
    }
    assert_int_equal(summary_at(pool, run_of_slopes(pool, LIST(1.35, 1.35, 3.5)), NAN)->fit.cliff_count, 1);
}

/* Five samples of each size, of which the last loses as much time as it works. */
static const Fit *fit_with_a_loaded_top(Pool *pool, double top_cpu_s) {
    Run run = run_of(pool, 1000, 5, LIST(0.41, 0.42, 0.44, 0.47));
    Point *top = sweep_add_point(pool, run.results.sweeps, 16000);
    for (int i = 0; i < 5; i++)
        made_sample(pool, run.results.sweeps, top, SAMPLE_OK, top_cpu_s * (2 + 0.1 * i),
                    top_cpu_s * (1 + 0.099 * i));
    return &summary_at(pool, run, NAN)->fit;
}

TEST(a_step_in_cpu_time_is_real_under_load_and_one_in_lost_time_is_not) {
    const Fit *stepped = fit_with_a_loaded_top(pool, 1.2);
    assert_int_equal(stepped->disturbed_count, 0);
    assert_near(fit_predict(stepped, 16000).value, 1.2, 0.07);
    const Fit *smooth = fit_with_a_loaded_top(pool, 0.53);
    assert_int_equal(smooth->disturbed_count, 1);
    assert_near(fit_predict(smooth, 16000).value, 0.53, 0.03);
}

static const Summary *gate_on(Pool *pool, double square) {
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = made_run(pool, RUN_GATE, NAN, SWEEP_GROWTH);
    run->plan.budget.max_exponent = 1.15;
    for (int i = 0; i < 7; i++) {
        const double n = round(1000 * pow(16, i / 6.0));
        Point *point = sweep_add_point(pool, run->results.sweeps, n);
        for (int j = 0; j < 3; j++)
            made_sample(pool, run->results.sweeps, point, SAMPLE_OK, 1e-6 * n + square * n * n, 0);
    }
    return summarise(pool, run);
}

TEST(a_gate_judges_the_exponent_that_its_page_shows) {
    for (int is_bent = 0; is_bent <= 1; is_bent++) {
        const Summary *summary = gate_on(pool, is_bent ? 2e-11 : 0);
        assert_memory_equal(&summary->gate->claims->measured, &summary->sweeps->fit.exponent,
                            sizeof(Estimate));
        assert_near(summary->sweeps->fit.exponent.value, is_bent ? 1.19 : 1, 0.005);
        assert_int_equal(summary->gate->verdict, is_bent ? VERDICT_INCONCLUSIVE : VERDICT_UNDER);
    }
}

TEST(a_rough_formula_is_marked_in_the_text_and_in_json) {
    const Run bent = run_of(pool, 1000, 3, LIST(1.02, 2.08, 4.32, 9.28, 21.12));
    assert_contains(exhibit_report(pool, report_json, &bent), "n^2 (rough: its power is not the exponent)");
    assert_contains(exhibit_report(pool, report_json, &bent), "\"differs_from_exponent\": true");
    const Run stepped = run_of(pool, 1000, 3, LIST(1, 2, 4, 32, 64, 128, 256));
    assert_contains(exhibit_report(pool, report_markdown, &stepped), "(rough: it misses a point by 300%)");
    assert_contains(exhibit_report(pool, report_json, &stepped), "\"misses_by\": 3");
    const Run straight = run_of_slopes(pool, LIST(1, 1, 1, 1));
    assert_null(strstr(exhibit_report(pool, report_json, &straight), "rough"));
    assert_contains(exhibit_report(pool, report_json, &straight), "\"misses_by\": null");
}

TEST(the_exponent_allows_for_time_that_only_may_have_been_lost) {
    for (int is_lost = 0; is_lost <= 1; is_lost++) {
        Run run = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
        for (int i = 0; i < 7; i++) {
            Point *point = sweep_add_point(pool, run.results.sweeps, ldexp(1000, i));
            for (int j = 0; j < 3; j++)
                made_sample(pool, run.results.sweeps, point, SAMPLE_OK, ldexp(1, 2 * i),
                            is_lost ? ldexp(1, 2 * i) - ldexp(1, i) : 0);
        }
        const Estimate exponent = summary_at(pool, run, NAN)->fit.exponent;
        assert_near(exponent.low, is_lost ? 1 : 2, 0.02);
        assert_near(exponent.high, 2, 0.3);
    }
}

/* As when a device fills, and work on all pairs then has to queue. */
TEST(a_slope_that_has_risen_is_carried_on_and_a_jump_is_not) {
    const SweepSummary *risen = summary_at(pool, run_of_slopes(pool, LIST(1.2, 0.9, 1, 1, 1.6)), 128000);
    assert_near(log2(risen->at.cost.value / risen->points[5].min) / 2, 1.6, 0.15);
    const SweepSummary *jumped = summary_at(pool, run_of_slopes(pool, LIST(1.2, 0.9, 1, 1, 4)), 128000);
    assert_near(log2(jumped->at.cost.value / jumped->points[5].min) / 2, 1, 0.05);
}

TEST(time_lost_elsewhere_in_a_tick_does_not_flatten_a_small_system) {
    for (int is_lost = 0; is_lost <= 1; is_lost++) {
        Run run = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
        for (int i = 0; i < 6; i++) {
            Sample sample = sample_blank(SAMPLE_OK);
            sample.seconds = 1;
            sample.lost_s = is_lost ? 0.01 : 0;
            values_set(pool, &sample.systems, (Value){.name = "pairs", .number = 1e-3 + ldexp(1e-5, 2 * i)});
            point_add_sample(pool, run.results.sweeps,
                             sweep_add_point(pool, run.results.sweeps, ldexp(1000, i)), &sample);
        }
        assert_near(summary_at(pool, run, NAN)->systems->fit.exponent.value, 2, 0.02);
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
        cmocka_unit_test(a_device_that_fills_goes_on_linearly_but_a_square_that_has_shown_does_not),
        cmocka_unit_test(slopes_that_rise_in_turn_are_steepening_and_only_a_sudden_one_is_a_cliff),
        cmocka_unit_test(a_step_in_cpu_time_is_real_under_load_and_one_in_lost_time_is_not),
        cmocka_unit_test(a_gate_judges_the_exponent_that_its_page_shows),
        cmocka_unit_test(a_rough_formula_is_marked_in_the_text_and_in_json),
        cmocka_unit_test(the_exponent_allows_for_time_that_only_may_have_been_lost),
        cmocka_unit_test(a_slope_that_has_risen_is_carried_on_and_a_jump_is_not),
        cmocka_unit_test(time_lost_elsewhere_in_a_tick_does_not_flatten_a_small_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
