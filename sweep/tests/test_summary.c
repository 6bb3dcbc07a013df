#include "tests/unit.h"

#include "analyse/summary.h"
#include "base/random.h"
#include "tests/support/made_runs.h"

static const SweepSummary *first_sweep(Pool *pool, const Run *run) {
    return &summarise(pool, run)->sweeps[0];
}

/* A point at n = 1000, 2000, 4000 and so on for each time. */
static Run run_of(Pool *pool, double budget_s, const double *seconds, size_t count) {
    Run run = made_run(pool, RUN_SWEEP, budget_s, SWEEP_CURVE);
    for (size_t i = 0; i < count; i++)
        (void)made_point(pool, run.results.sweeps, ldexp(1000, (int)i), SAMPLE_OK, seconds[i]);
    return run;
}

#define RUN_OF(budget_s, ...)                                                                                \
    run_of(pool, budget_s, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

TEST(a_run_without_samples_has_only_points) {
    Run run = made_run(pool, RUN_SWEEP, 1, SWEEP_CURVE);
    run.plan.budget.at = 20;
    (void)sweep_add_point(pool, run.results.sweeps, 20);
    (void)sweep_add_point(pool, run.results.sweeps, 10);
    const SweepSummary *sweep = first_sweep(pool, &run);
    assert_near(sweep->points[0].point->n, 10, 0);
    assert_int_equal(sweep->points[0].verdict, VERDICT_SKIPPED);
    assert_true(isnan(sweep->points[0].min) && isnan(sweep->at.cost.value));
    assert_int_equal(sweep->fit.quality, FIT_TOO_FEW_POINTS);
    assert_int_equal(sweep->ceiling.place, CEILING_UNKNOWN);
    assert_int_equal(sweep->axis.status, AXIS_UNCHECKED);
    assert_null(sweep->binding_system);
}

TEST(the_ceiling_is_interpolated_log_log) {
    const Run run = RUN_OF(9, 1, 4, 16, 64);
    const SweepSummary *sweep = first_sweep(pool, &run);
    assert_int_equal(sweep->ceiling.place, CEILING_IN_RANGE);
    assert_int_equal(sweep->ceiling.basis, BASIS_INTERPOLATED);
    assert_near(sweep->ceiling.n.value, 3000, 1e-6);
    assert_true(sweep->ceiling.n.low > 2800 && sweep->ceiling.n.low < 3000);
    assert_true(sweep->ceiling.n.high > 3000 && sweep->ceiling.n.high < 3200);
    assert_near(sweep->points[1].local_slope, 2, 1e-9);
}

TEST(the_interval_holds_the_crossing_of_a_bent_curve) {
    Run run = made_run(pool, RUN_SWEEP, 0.2, SWEEP_CURVE);
    for (int i = 2; i <= 5; i++)
        (void)made_point(pool, run.results.sweeps, pow(10, i), SAMPLE_OK, 0.1 + 1e-8 * pow(10, 2 * i));
    const Estimate n = first_sweep(pool, &run)->ceiling.n;
    assert_true(n.value < 2000 && n.low < sqrt(1e7) && sqrt(1e7) < n.high);
}

TEST(the_first_crossing_counts_and_later_ones_are_told) {
    const Run run = RUN_OF(3, 1, 4, 2, 5, 2, 6);
    const Ceiling *ceiling = &first_sweep(pool, &run)->ceiling;
    assert_near(ceiling->last_within_n, 1000, 0);
    assert_near(ceiling->first_over_n, 2000, 0);
    assert_int_equal(ceiling->later_crossings, 4);
}

TEST(a_tie_with_the_budget_is_within_it) {
    const Run run = RUN_OF(2, 1, 2, 4);
    assert_near(first_sweep(pool, &run)->ceiling.n.value, 2000, 1e-9);
}

TEST(outside_the_range_the_ceiling_is_extrapolated) {
    Run run = RUN_OF(64, 1, 2, 4, 8, 16);
    const Ceiling *above = &first_sweep(pool, &run)->ceiling;
    assert_int_equal(above->place, CEILING_ABOVE_RANGE);
    assert_int_equal(above->basis, BASIS_EXTRAPOLATED);
    assert_near(above->n.value, 64000, 1500);
    run.plan.budget.limits[METRIC_TIME] = 0.5;
    const Ceiling *below = &first_sweep(pool, &run)->ceiling;
    assert_int_equal(below->place, CEILING_BELOW_RANGE);
    assert_near(below->n.value, 500, 25);
}

TEST(flat_curves_and_single_points_have_no_number_for_a_ceiling) {
    const double seconds[][4] = {{1}, {1, 1, 1, 1}, {0, 0, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        const Run run = run_of(pool, 2, seconds[i], i == 0 ? 1 : 4);
        assert_int_equal(first_sweep(pool, &run)->ceiling.place, CEILING_ABOVE_RANGE);
        assert_true(isnan(first_sweep(pool, &run)->ceiling.n.value));
    }
}

TEST(a_failed_point_is_no_minimum_and_no_ceiling) {
    Run run = RUN_OF(10, 1, 2, 4, 8, 0.001);
    made_sample(pool, run.results.sweeps, &run.results.sweeps->points[4], SAMPLE_FAILED, 0.001, 0);
    const Summary *summary = summarise(pool, &run);
    assert_int_equal(summary->failed_points, 1);
    assert_true(isnan(summary->sweeps->points[4].min));
    assert_int_equal(summary->sweeps->ceiling.place, CEILING_UNKNOWN);
    assert_near(summary->sweeps->fit.exponent.value, 1, 0.02);
}

TEST(an_inconclusive_point_is_not_a_crossing) {
    Run run = RUN_OF(5, 1, 2, 4);
    made_sample(pool, run.results.sweeps, sweep_add_point(pool, run.results.sweeps, 8000), SAMPLE_OK, 8, 4);
    assert_int_equal(first_sweep(pool, &run)->ceiling.place, CEILING_UNKNOWN);
    (void)made_point(pool, run.results.sweeps, 16000, SAMPLE_OK, 16);
    const Estimate n = first_sweep(pool, &run)->ceiling.n;
    assert_near(n.low, 4000, 0);
    assert_near(n.high, 16000, 0);
}

TEST(a_timeout_bounds_the_ceiling_and_stays_out_of_the_fit) {
    Run run = RUN_OF(12, 1, 2, 4, 8);
    (void)made_point(pool, run.results.sweeps, 16000, SAMPLE_TIMEOUT, 13);
    const SweepSummary *sweep = first_sweep(pool, &run);
    assert_near(sweep->ceiling.n.value, 12000, 200);
    assert_near(sweep->fit.high_n, 8000, 1e-6);
}

TEST(a_search_gives_a_measured_ceiling) {
    Run run = made_run(pool, RUN_CEILING, 1, SWEEP_CURVE);
    (void)made_point(pool, run.results.sweeps, 1020, SAMPLE_CUT, 1.01);
    (void)made_point(pool, run.results.sweeps, 100, SAMPLE_OK, 0.1);
    (void)made_point(pool, run.results.sweeps, 995, SAMPLE_OK, 0.995);
    const Ceiling *ceiling = &first_sweep(pool, &run)->ceiling;
    assert_int_equal(ceiling->basis, BASIS_MEASURED);
    assert_near(ceiling->n.value, 995, 0);
    assert_near(ceiling->n.high, 1020, 0);
}

TEST(at_is_measured_interpolated_or_extrapolated) {
    Run run = RUN_OF(NAN, 1, 4, 16, 64, 256);
    const double sizes[] = {4000, 3000, 32000};
    for (Basis basis = 0; basis < COUNT_OF(sizes); basis++) {
        run.plan.budget.at = sizes[basis];
        const Prediction *at = &first_sweep(pool, &run)->at;
        assert_int_equal(at->basis, basis);
        assert_near(at->cost.value / pow(at->n / 1000, 2), 1, 0.02);
        assert_true(at->cost.low < at->cost.value && at->cost.value < at->cost.high);
    }
}

TEST(only_a_mean_far_above_the_minimum_is_noisy) {
    Run run = RUN_OF(NAN, 500e-6, 500e-6);
    made_sample(pool, run.results.sweeps, &run.results.sweeps->points[0], SAMPLE_OK, 501e-6, 0);
    made_sample(pool, run.results.sweeps, &run.results.sweeps->points[1], SAMPLE_OK, 1000e-6, 0);
    assert_false(first_sweep(pool, &run)->points[0].is_noisy);
    assert_true(first_sweep(pool, &run)->points[1].is_noisy);
}

TEST(the_binding_system_is_the_largest_at_the_crossing) {
    Run run = RUN_OF(15, 11, 12, 14, 18, 26, 42);
    for (size_t i = 0; i < run.results.sweeps->point_count; i++) {
        Point *point = &run.results.sweeps->points[i];
        made_system_time(pool, run.results.sweeps, point, "fixed", 10);
        made_system_time(pool, run.results.sweeps, point, "growing", point->n / 1000);
    }
    assert_string_equal(first_sweep(pool, &run)->binding_system->name, "fixed");
    assert_near(first_sweep(pool, &run)->binding_system->share, 10.0 / 15, 1e-6);
    run.plan.budget.limits[METRIC_TIME] = NAN;
    assert_string_equal(first_sweep(pool, &run)->binding_system->name, "growing");
}

TEST(a_bend_is_put_down_to_a_cache_only_at_its_size) {
    Run run = RUN_OF(NAN, 1, 2, 4, 12, 24, 48);
    for (size_t i = 0; i < run.results.sweeps->point_count; i++)
        run.results.sweeps->points[i].working_set_bytes = 200 * run.results.sweeps->points[i].n;
    run.provenance.machine.cache_bytes[1] = 1 << 20;
    const SweepSummary *sweep = first_sweep(pool, &run);
    assert_int_equal(sweep->cache_bend_count, 1);
    assert_int_equal(sweep->cache_bends->level, 2);
    assert_near(sweep->cache_bends->after_n, 4000, 0);
    run.provenance.machine.cache_bytes[1] = 1 << 23;
    assert_int_equal(first_sweep(pool, &run)->cache_bend_count, 0);
}

TEST(a_hundred_thousand_points_in_any_order) {
    enum { COUNT = 100000 };
    Run run = made_run(pool, RUN_IMPORTED, 25, SWEEP_CURVE);
    Random random = {1};
    for (size_t i = 0; i < COUNT; i++) {
        const double n = (double)(i * 7919 % COUNT + 1);
        (void)made_point(pool, run.results.sweeps, n, SAMPLE_OK,
                         (0.01 + 1e-8 * n * n) * random_between(&random, 1, 1.05));
    }
    const SweepSummary *sweep = first_sweep(pool, &run);
    assert_near(sweep->fit.exponent.value, 2, 0.05);
    assert_near(sweep->ceiling.n.value, 49400, 700);
}

static void add_cell(Pool *pool, Sweep *sweep, double x, double y, double linear) {
    Point *point =
        made_point(pool, sweep, NAN, SAMPLE_OK, 0.004 + linear * (x + 2 * y) + 1e-9 * x * pow(y, 1.5));
    values_set(pool, &point->parameters, (Value){.name = "x", .number = x});
    values_set(pool, &point->parameters, (Value){.name = "y", .number = y});
}

static Run grid_run(Pool *pool) {
    Run run = made_run(pool, RUN_SWEEP, 1, SWEEP_GRID);
    run.results.sweeps->grid_axes[0] = "x";
    run.results.sweeps->grid_axes[1] = "y";
    return run;
}

TEST(a_grid_sees_its_product_through_linear_terms) {
    Run run = grid_run(pool);
    assert_true(isnan(summarise(pool, &run)->grids->factor));
    for (int cell = 0; cell < 25; cell++)
        add_cell(pool, run.results.sweeps, ldexp(100, cell % 5 * 2), ldexp(100, cell / 5 * 2), 2e-5);
    const GridSummary *grid = summarise(pool, &run)->grids;
    assert_near(grid->powers[0], 1, 0.01);
    assert_near(grid->powers[1], 1.5, 0.01);
    assert_near(grid->factor, 1e-9, 1e-10);
    assert_near(grid->linear[1], 4e-5, 1e-6);
}

TEST(a_grid_gives_its_cells_and_a_product_of_powers) {
    Run run = grid_run(pool);
    add_cell(pool, run.results.sweeps, 100, 100, 0);
    assert_true(isnan(summarise(pool, &run)->grids->exponents[0].value));
    for (int cell = 18; cell > 0; cell--)
        add_cell(pool, run.results.sweeps, ldexp(100, cell % 5 * 2), ldexp(100, cell / 5 * 2), 0);
    const GridSummary *grid = summarise(pool, &run)->grids;
    assert_int_equal(grid->axis_counts[0], 5);
    assert_int_equal(grid->axis_counts[1], 4);
    assert_near(grid->cells[1].min, 0.0044, 1e-12);
    assert_int_equal(grid->cells[19].verdict, VERDICT_SKIPPED);
    assert_near(grid->constant, 0.004, 1e-4);
    assert_near(grid->linear[0] + grid->linear[1], 0, 0);
    assert_near(grid->exponents[0].value, 1, 0.01);
    assert_near(grid->exponents[1].value, 1.5, 0.02);
    assert_true(grid->exponents[1].low < 1.5 && 1.5 < grid->exponents[1].high);
}

static Estimate exponent_of_rows(Pool *pool, const double row_s[3]) {
    Run run = grid_run(pool);
    for (int cell = 0; cell < 9; cell++) {
        Point *point = made_point(pool, run.results.sweeps, NAN, SAMPLE_OK, row_s[cell < 6 ? 0 : cell % 3]);
        values_set(pool, &point->parameters, (Value){.name = "x", .number = 250 * pow(8, cell % 3 / 2.0)});
        values_set(pool, &point->parameters, (Value){.name = "y", .number = ldexp(5, cell / 3)});
    }
    return summarise(pool, &run)->grids->exponents[0];
}

TEST(a_grids_exponent_is_the_slope_at_its_top) {
    assert_near(exponent_of_rows(pool, (double[]){0.044, 0.071, 0.222}).value, 1.1, 0.01);
    assert_near(exponent_of_rows(pool, (double[]){0.044, 0.222, 0.222}).value, 0, 0.01);
}

static void assert_ordered(Estimate estimate) {
    assert_false(isinf(estimate.value) || isinf(estimate.low) || isinf(estimate.high));
    assert_false(estimate.low > estimate.value || estimate.value > estimate.high);
}

TEST(any_mixture_of_points_gives_ordered_finite_or_unknown_numbers) {
    Random random = {2};
    for (int trial = 0; trial < 3000; trial++) {
        Pool scratch = {0};
        const RunKind kind = (RunKind)random_below(&random, RUN_KIND_COUNT);
        /* A run of knobs has no curves. */
        Run run = made_run(&scratch, kind == RUN_KNOBS ? RUN_SWEEP : kind,
                           trial % 5 ? exp(random_between(&random, -3, 8)) : NAN, SWEEP_CURVE);
        run.plan.budget.at = floor(exp(random_between(&random, 0, 12)));
        const double wildness = random_between(&random, 0, 3);
        for (size_t i = random_below(&random, 14); i > 0; i--) {
            const double n = floor(exp(random_between(&random, -0.3, 9)));
            const size_t status = random_below(&random, 20);
            const double seconds = status == 19 ? 0 : n * exp(wildness * random_between(&random, -1, 1));
            made_sample(&scratch, run.results.sweeps, sweep_add_point(&scratch, run.results.sweeps, n),
                        status < SAMPLE_STATUS_COUNT ? (SampleStatus)status : SAMPLE_OK, seconds,
                        seconds / 4);
        }
        const SweepSummary *sweep = first_sweep(&scratch, &run);
        assert_ordered(sweep->fit.exponent);
        assert_ordered(sweep->ceiling.n);
        assert_ordered(sweep->at.cost);
        assert_true(isnan(sweep->fit.exponent.value) == (sweep->fit.quality == FIT_TOO_FEW_POINTS));
        assert_false(sweep->ceiling.n.value < sweep->ceiling.last_within_n);
        assert_false(sweep->ceiling.n.value > sweep->ceiling.first_over_n);
        pool_free(&scratch);
    }
}

static Estimate time_at(Pool *pool, Run *run, double n) {
    run->plan.budget.at = n;
    return first_sweep(pool, run)->at.cost;
}

TEST(nothing_is_predicted_at_or_past_a_size_that_failed) {
    Run run = RUN_OF(100, 1, 2, 4);
    (void)made_point(pool, run.results.sweeps, 8000, SAMPLE_FAILED, 0.001);
    assert_true(isnan(time_at(pool, &run, 16000).value));
    (void)made_point(pool, run.results.sweeps, 16000, SAMPLE_OK, 16);
    assert_near(time_at(pool, &run, 3000).value, 3, 0.01);
    assert_near(time_at(pool, &run, 16000).value, 16, 0);
    assert_true(isnan(time_at(pool, &run, 8000).value));
    assert_true(isnan(time_at(pool, &run, 32000).value));
    assert_int_equal(first_sweep(pool, &run)->ceiling.place, CEILING_UNKNOWN);
}

TEST(a_size_too_small_to_run_hides_nothing_above_it) {
    Run run = RUN_OF(64, 1, 2, 4, 8);
    (void)made_point(pool, run.results.sweeps, 1, SAMPLE_FAILED, 0.001);
    assert_near(time_at(pool, &run, 16000).value, 16, 0.5);
    assert_int_equal(first_sweep(pool, &run)->ceiling.place, CEILING_ABOVE_RANGE);
}

TEST(a_prediction_allows_for_the_timeout_above_it) {
    Run run = RUN_OF(1, 0.01, 0.02, 0.04);
    (void)made_point(pool, run.results.sweeps, 8000, SAMPLE_TIMEOUT, 60);
    const Estimate seconds = time_at(pool, &run, 6000);
    assert_true(seconds.low < 0.06 && seconds.value > 1 && seconds.high >= 60);
    assert_near(time_at(pool, &run, first_sweep(pool, &run)->ceiling.n.value).value, 1, 1e-6);
}

TEST(a_last_point_that_sets_the_ceiling_sets_the_prediction_too) {
    Run run = RUN_OF(0.8, 0.01, 0.02, 0.04, 0.08, 0.16, 0.9);
    assert_true(time_at(pool, &run, 33000).value > 0.9);
    assert_true(time_at(pool, &run, 33000).low > 0.8);
    assert_true(time_at(pool, &run, 31500).value > 0.8);
}

TEST(a_cold_first_point_makes_the_fit_poor_and_gives_no_number_for_a_ceiling) {
    const Run run = RUN_OF(100, 500, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 12.8, 25.6);
    const SweepSummary *sweep = first_sweep(pool, &run);
    assert_int_equal(sweep->fit.quality, FIT_POOR);
    assert_near(sweep->fit.exponent.value, 1, 0.02);
    assert_int_equal(sweep->ceiling.place, CEILING_BELOW_RANGE);
    assert_true(isnan(sweep->ceiling.n.value));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_without_samples_has_only_points),
        cmocka_unit_test(the_ceiling_is_interpolated_log_log),
        cmocka_unit_test(the_interval_holds_the_crossing_of_a_bent_curve),
        cmocka_unit_test(the_first_crossing_counts_and_later_ones_are_told),
        cmocka_unit_test(a_tie_with_the_budget_is_within_it),
        cmocka_unit_test(outside_the_range_the_ceiling_is_extrapolated),
        cmocka_unit_test(flat_curves_and_single_points_have_no_number_for_a_ceiling),
        cmocka_unit_test(a_failed_point_is_no_minimum_and_no_ceiling),
        cmocka_unit_test(an_inconclusive_point_is_not_a_crossing),
        cmocka_unit_test(a_timeout_bounds_the_ceiling_and_stays_out_of_the_fit),
        cmocka_unit_test(a_search_gives_a_measured_ceiling),
        cmocka_unit_test(at_is_measured_interpolated_or_extrapolated),
        cmocka_unit_test(only_a_mean_far_above_the_minimum_is_noisy),
        cmocka_unit_test(the_binding_system_is_the_largest_at_the_crossing),
        cmocka_unit_test(a_bend_is_put_down_to_a_cache_only_at_its_size),
        cmocka_unit_test(a_hundred_thousand_points_in_any_order),
        cmocka_unit_test(a_grid_sees_its_product_through_linear_terms),
        cmocka_unit_test(a_grids_exponent_is_the_slope_at_its_top),
        cmocka_unit_test(a_grid_gives_its_cells_and_a_product_of_powers),
        cmocka_unit_test(any_mixture_of_points_gives_ordered_finite_or_unknown_numbers),
        cmocka_unit_test(nothing_is_predicted_at_or_past_a_size_that_failed),
        cmocka_unit_test(a_size_too_small_to_run_hides_nothing_above_it),
        cmocka_unit_test(a_prediction_allows_for_the_timeout_above_it),
        cmocka_unit_test(a_last_point_that_sets_the_ceiling_sets_the_prediction_too),
        cmocka_unit_test(a_cold_first_point_makes_the_fit_poor_and_gives_no_number_for_a_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
