#include "tests/unit.h"

#include "analyse/stats.h"
#include "tests/support/curves.h"

/* A point at n = 1000, 2000, 4000 and so on for each cost. */
static Fit fit_costs(Pool *pool, const double *costs, size_t count) {
    CurvePoint *points = pool_alloc(pool, count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = (CurvePoint){.n = ldexp(1000, (int)i), .least = costs[i]};
    return fit_curve(pool, points, count);
}

#define FIT(...) fit_costs(pool, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

TEST(start_up_cost_is_seen_through_in_any_unit) {
    const Fit seconds = FIT(0.11, 0.12, 0.14, 0.18, 0.26);
    const Fit nanoseconds = FIT(110e6, 120e6, 140e6, 180e6, 260e6);
    assert_int_equal(seconds.quality, FIT_GOOD);
    assert_near(seconds.exponent.value, 1, 0.01);
    assert_near(nanoseconds.exponent.value, seconds.exponent.value, 1e-9);
    assert_near(seconds.constant, 0.1, 0.002);
    assert_near(seconds.factor, 1e-5, 3e-7);
    assert_near(seconds.linear, 0, 0);
    assert_near(fit_solve(&seconds, 0.74).value, 64000, 2000);
    assert_near(fit_solve(&seconds, 0.05).value, 0, 0);
}

TEST(terms_that_are_not_called_for_are_zero) {
    const Fit fit = FIT(1, 4, 16, 64, 256);
    assert_near(fit.power, 2, 0);
    assert_near(fit.constant + fit.linear, 0, 0);
    assert_false(fit.has_log);
}

TEST(n_log_n_and_odd_powers_are_told_apart) {
    double sorting[10];
    double odd[10];
    for (int i = 0; i < 10; i++) {
        sorting[i] = ldexp(1000, i) * log2(ldexp(1000, i));
        odd[i] = pow(ldexp(1000, i), 1.27);
    }
    const Fit fit = fit_costs(pool, sorting, 10);
    assert_true(fit.has_log);
    assert_near(fit.factor, 1, 0.02);
    assert_near(fit_costs(pool, odd, 10).exponent.value, 1.27, 0.01);
}

TEST(it_takes_three_points_well_apart) {
    const Fit two = FIT(1, 0, 4, NAN);
    assert_int_equal(two.quality, FIT_TOO_FEW_POINTS);
    assert_true(isnan(fit_predict(&two, 10).value) && isnan(fit_solve(&two, 10).value));
    assert_int_equal(fit_curve(pool, NULL, 0).quality, FIT_TOO_FEW_POINTS);
    const CurvePoint close[] = {
        {.n = 1000, .least = 1}, {.n = 1010, .least = 1.1}, {.n = 1020, .least = 1.2}};
    assert_int_equal(fit_curve(pool, close, 3).quality, FIT_TOO_FEW_POINTS);
    assert_near(FIT(1, 4, 16).exponent.value, 2, 0.05);
    const Fit three = FIT(1.3, 4.2, 16);
    assert_true(three.exponent.low < 1.9 && three.exponent.high > 2);
}

TEST(a_flat_curve_is_given_no_class) {
    const Fit fit = FIT(1.01, 1, 1.03, 0.99, 1.02, 1.02);
    assert_int_equal(fit.quality, FIT_FLAT);
    assert_near(fit.exponent.value, 0, 0);
    assert_near(fit.constant, 1.01, 0.02);
    assert_near(fit_predict(&fit, 4 * fit.high_n).value, 1.02, 0.06);
}

TEST(a_falling_or_wild_curve_is_poor) {
    assert_int_equal(FIT(16, 8, 4, 2, 1).quality, FIT_POOR);
    assert_near(FIT(16, 8, 4, 2, 1).exponent.value, -1, 0.01);
    assert_int_equal(FIT(1, 9, 2, 1, 30, 50, 4, 90, 20).quality, FIT_POOR);
}

TEST(a_range_that_ends_early_is_still_steepening) {
    double costs[8];
    for (int i = 0; i < 8; i++)
        costs[i] = ldexp(1, i) + ldexp(1, 2 * i) / 256;
    assert_int_equal(fit_costs(pool, costs, 8).quality, FIT_STILL_STEEPENING);
    assert_int_equal(FIT(101, 102, 104, 108, 116, 132).quality, FIT_STILL_STEEPENING);
}

typedef enum { EVIDENCE_NONE, EVIDENCE_LOST_TIME, EVIDENCE_DISAGREEMENT, EVIDENCE_COUNT } Evidence;

/* Eight points of three samples, one of them twice too high. */
static CurvePoint *points_with_one_high(Pool *pool, int power, size_t high, Evidence evidence) {
    CurvePoint *points = pool_alloc(pool, 8, sizeof *points);
    for (size_t i = 0; i < 8; i++) {
        const double cost = 2 + ldexp(1, power * (int)i);
        const double apart = i == high && evidence == EVIDENCE_DISAGREEMENT ? 0.4 : 0.002;
        double *samples = pool_alloc(pool, 6, sizeof *samples);
        for (size_t j = 0; j < 3; j++) {
            samples[3 + j] = cost * (1 + apart * (double)j);
            samples[j] = samples[3 + j] * (i == high ? 2 : 1);
        }
        points[i] = (CurvePoint){ldexp(1000, (int)i),
                                 samples[0],
                                 samples,
                                 3,
                                 evidence == EVIDENCE_LOST_TIME ? samples + 3 : NULL,
                                 0};
    }
    return points;
}

TEST(a_point_is_set_aside_wherever_it_is_but_only_on_evidence) {
    for (int power = 1; power <= 2; power++)
        for (size_t high = 0; high < 8; high++)
            for (Evidence evidence = 0; evidence < EVIDENCE_COUNT; evidence++) {
                const CurvePoint *points = points_with_one_high(pool, power, high, evidence);
                const Fit fit = fit_curve(pool, points, 8);
                assert_int_equal(fit.disturbed_count, evidence != EVIDENCE_NONE);
                assert_int_equal(curve_is_doubtful(points, 8, high), evidence != EVIDENCE_NONE);
                if (evidence == EVIDENCE_NONE) {
                    assert_near(fit_predict(&fit, points[high].n).value / points[high].least, 1, 0.05);
                    continue;
                }
                assert_near(fit.exponent.value, power, 0.02);
                assert_int_equal(fit.cliff_count, 0);
                assert_near(fit.disturbed_n[0], points[high].n, 0);
            }
}

TEST(a_point_that_stands_out_is_doubtful_until_it_has_repeated) {
    for (size_t high = 1; high < 8; high++) {
        CurvePoint *points = points_with_one_high(pool, 1, high, EVIDENCE_NONE);
        points[high].sample_count = 1;
        assert_true(curve_is_doubtful(points, 8, high));
        points = points_with_one_high(pool, 1, 0, EVIDENCE_NONE);
        points[high].sample_count = 1;
        assert_false(curve_is_doubtful(points, 8, high));
    }
}

TEST(a_cliff_is_a_cliff_wherever_it_is) {
    const double factors[] = {4, 110};
    for (size_t trial = 0; trial < 2 * 7; trial++) {
        const int last_below = (int)(trial / 2);
        const double factor = factors[trial % 2];
        double costs[8];
        for (int i = 0; i < 8; i++)
            costs[i] = ldexp(i > last_below ? factor : 1, i);
        const Fit fit = fit_costs(pool, costs, 8);
        assert_int_equal(fit.cliff_count, 1);
        assert_near(fit.cliffs->after_n, ldexp(1000, last_below), 0);
        assert_near(fit.cliffs->factor / factor, 1, 0.03);
        assert_near(fit.exponent.value, 1, 0.02);
        assert_near(fit_predict(&fit, 1000).value, 1, 0.03);
        assert_near(fit_predict(&fit, 256000).value / factor, 256, 8);
        assert_near(fit.factor * pow(128000, fit.power) / factor, 128, 1);
    }
}

TEST(a_cliff_may_have_a_point_half_way_up_or_flat_ground) {
    const Fit gradual = FIT(1, 2, 4, 40, 400, 800, 1600);
    assert_int_equal(gradual.cliff_count, 1);
    assert_near(gradual.cliffs->factor, 25, 0.1);
    assert_near(gradual.exponent.value, 1, 0.02);
    const Fit last = FIT(1, 1, 1, 1, 50);
    assert_int_equal(last.cliff_count, 1);
    assert_true(last.exponent.low < 0.1 && last.exponent.value <= 1);
}

TEST(a_cliff_among_many_points_is_placed_exactly) {
    CurvePoint *points = pool_alloc(pool, 5000, sizeof *points);
    for (int i = 0; i < 5000; i++)
        points[i] = (CurvePoint){.n = i + 1, .least = (i + 1) * (i < 1234 ? 1 : 10)};
    const Fit fit = fit_curve(pool, points, 5000);
    assert_int_equal(fit.cliff_count, 1);
    assert_near(fit.cliffs->after_n, 1234, 0);
}

TEST(thinning_does_not_hide_that_many_points_are_irregular) {
    CurvePoint points[200];
    for (int i = 0; i < 200; i++)
        points[i] = (CurvePoint){.n = i + 1, .least = (i + 1) * (i % 3 == 2 ? 4 : 1)};
    const Fit fit = fit_curve(pool, points, 200);
    assert_int_equal(fit.quality, FIT_POOR);
    assert_int_equal(fit.cliff_count, 0);
}

TEST(an_irregular_small_end_widens_predictions_but_leaves_the_exponent) {
    const Fit smooth = FIT(1, 4, 16, 64, 256, 1024, 4096, 16384);
    const Fit rough = FIT(1.9, 4.4, 11, 52, 250, 1024, 4096, 16384);
    assert_near(rough.exponent.value, 2, 0.05);
    assert_true(fit_predict(&rough, 256000).low < 0.95 * fit_predict(&smooth, 256000).low);
    assert_near(fit_predict(&rough, 256000).value / 65536, 1, 0.05);
}

TEST(a_linear_cost_that_outgrows_its_caches_is_not_surely_quadratic) {
    assert_true(FIT(1, 2, 4, 8.2, 20, 45, 97, 225, 610, 1560).exponent.low < 1.4);
}

TEST(a_blip_on_a_flat_curve_is_not_surely_growth) {
    assert_true(FIT(906, 805, 847, 851, 849, 876, 1220).exponent.low < 0.5);
}

TEST(a_wild_top_widens_the_interval_however_straight_the_rest_is) {
    const Fit fit = FIT(1, 2, 4, 8, 16, 32, 64, 128, 256, 850, 2500, 9000, 9500, 18000, 26000);
    assert_true(fit.exponent.high - fit.exponent.low > 0.3);
}

TEST(generated_curves_are_read_well_and_have_no_cliffs) {
    enum { CURVES = 300 };
    Random random = {6};
    int close = 0;
    int held = 0;
    size_t cliffs = 0;
    for (int i = 0; i < CURVES; i++) {
        Curve curve;
        curve_generate(&random, &curve_recipes[i % CURVE_RECIPE_COUNT], &curve);
        const Fit fit = fit_curve(pool, curve.points, curve.count);
        close += fabs(fit.exponent.value - curve.exponent) <= 0.15;
        held += fit.exponent.low <= curve.exponent && curve.exponent <= fit.exponent.high;
        cliffs += fit.cliff_count;
        const double n = 3 * fit.high_n;
        assert_near(fit_solve(&fit, fit_predict(&fit, n).value).value / n, 1, 1e-3);
        const Curve formula = {.constant = fit.constant,
                               .linear = fit.linear,
                               .factor = fit.factor,
                               .power = fit.power,
                               .has_log = fit.has_log};
        assert_near(curve_truth(&formula, fit.high_n) / curve_truth(&curve, fit.high_n), 1, 0.2);
    }
    assert_in_range(close, CURVES * 93 / 100, CURVES);
    assert_in_range(held, CURVES * 85 / 100, CURVES);
    assert_in_range(cliffs, 0, CURVES / 100); /* a last point whose samples all spiked alike is one */
}

TEST(quantiles_agree_with_sorting_and_with_tables) {
    Random random = {7};
    for (size_t count = 1; count < 60; count++) {
        double values[60];
        for (size_t i = 0; i < count; i++)
            values[i] = (double)random_below(&random, 20);
        const double median = stats_median(values, count);
        stats_sort(values, count);
        assert_near(median, (values[(count - 1) / 2] + values[count / 2]) / 2, 0);
    }
    assert_near(stats_student(0.05, 1), 6.314, 1e-3);
    assert_near(stats_student(0.025, 4), 2.776, 1e-3);
    assert_near(stats_student(0.005, 9), 3.250, 1e-3);
}

static Fit fit_function(Pool *pool, double (*cost)(double), double first_n, double step, size_t count) {
    CurvePoint *points = pool_alloc(pool, count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = (CurvePoint){.n = first_n + step * (double)i, .least = cost(first_n + step * (double)i)};
    return fit_curve(pool, points, count);
}

static double fibonacci_cost(double n) {
    return 1e-3 + 2e-9 * pow(1.618, n);
}

static double eighth_power(double n) {
    return pow(n, 8);
}

TEST(cost_that_outruns_every_power_goes_by_its_top_slope) {
    const struct {
        double (*cost)(double);
        double first_n, step;
        size_t count;
    } cases[] = {{fibonacci_cost, 20, 4, 6}, {eighth_power, 10, 1, 11}, {tgamma, 6, 1, 8}, {exp2, 10, 1, 16}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double (*const cost)(double) = cases[i].cost;
        const Fit fit = fit_function(pool, cost, cases[i].first_n, cases[i].step, cases[i].count);
        const double before_n = fit.high_n - cases[i].step;
        const double slope = log(cost(fit.high_n) / cost(before_n)) / log(fit.high_n / before_n);
        assert_int_equal(fit.quality, FIT_STILL_STEEPENING);
        assert_near(fit.exponent.value, slope, 1e-6);
        const Estimate beyond = fit_predict(&fit, 1.25 * fit.high_n);
        assert_near(beyond.value / cost(fit.high_n) / pow(1.25, slope), 1, 1e-6);
        assert_true(beyond.low < cost(1.25 * fit.high_n) && cost(1.25 * fit.high_n) < beyond.high);
        assert_near(fit_solve(&fit, beyond.value).value / fit.high_n, 1.25, 1e-3);
    }
}

TEST(last_points_that_agree_on_a_small_step_are_believed) {
    for (int stepped = 2; stepped <= 3; stepped++) {
        double costs[9];
        for (int i = 0; i < 9; i++)
            costs[i] = ldexp(i >= 9 - stepped ? 1.7 : 1, i);
        const Fit fit = fit_costs(pool, costs, 9);
        assert_int_equal(fit.disturbed_count, 0);
        assert_near(fit_predict(&fit, 1e6).value, 1700, 250);
    }
}

TEST(a_rise_at_the_last_point_of_a_flat_curve_shows_no_power_but_a_steady_one_does) {
    const Fit fits[] = {FIT(1.4, 1.4, 1.4, 1.4, 1.4, 2.06), FIT(1.4, 1.44, 2.06)};
    for (size_t i = 0; i < COUNT_OF(fits); i++)
        assert_true(fits[i].exponent.value <= 1 && fits[i].exponent.low < 0.1 &&
                    fits[i].quality == FIT_STILL_STEEPENING);
    assert_near(FIT(1.4, 1.41, 1.4, 1.42, 1.45, 1.56, 2.06).exponent.value, 2, 0.1);
}

TEST(a_cliff_in_an_evenly_spaced_scan_is_found_wherever_it_is) {
    Random random = {8};
    for (int last_below = 11; last_below <= 98; last_below += 3) {
        const double factor = last_below % 2 ? 3 : 10;
        CurvePoint points[100];
        for (int n = 1; n <= 100; n++)
            points[n - 1] = (CurvePoint){
                .n = n, .least = n * (n > last_below ? factor : 1) * random_between(&random, 1, 1.02)};
        const Fit fit = fit_curve(pool, points, COUNT_OF(points));
        assert_int_equal(fit.cliff_count, 1);
        assert_near(fit.cliffs->after_n, last_below, 0);
        assert_near(fit.exponent.value, 1, 0.15);
    }
}

TEST(a_formula_that_misses_its_points_or_contradicts_the_exponent_says_so) {
    const Fit stepped = FIT(1, 2, 4, 32, 64, 128, 256);
    assert_near(stepped.miss, stepped.constant + stepped.factor * pow(1000, stepped.power) - 1, 1e-6);
    assert_true(stepped.miss > 2 && !fit_formula_differs(&stepped));
    const Fit bent = FIT(1.02, 2.08, 4.32, 9.28, 21.12);
    assert_true(bent.miss == 0 && fit_formula_differs(&bent));
    const Fit straight = FIT(1, 2, 4, 8, 16);
    assert_true(straight.miss == 0 && !fit_formula_differs(&straight));
}

TEST(memory_that_grows_a_little_unevenly_over_a_fixed_cost_is_about_linear) {
    CurvePoint points[] = {{.n = 216, .least = 12.6e6},
                           {.n = 512, .least = 15.8e6},
                           {.n = 1000, .least = 23.9e6},
                           {.n = 1728, .least = 36.9e6}};
    const Fit fit = fit_curve(pool, points, COUNT_OF(points));
    assert_near(fit.exponent.value, 1.1, 0.15);
    assert_true(fit.miss == 0 && !fit_formula_differs(&fit));
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        assert_near((fit.constant + fit.linear * points[i].n + fit.factor * pow(points[i].n, fit.power)) /
                        points[i].least,
                    1, 0.1);
        points[i].least = 9.73e6 + 485e3 * sqrt(points[i].n);
    }
    assert_near(fit_curve(pool, points, COUNT_OF(points)).exponent.value, 0.5, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(start_up_cost_is_seen_through_in_any_unit),
        cmocka_unit_test(terms_that_are_not_called_for_are_zero),
        cmocka_unit_test(n_log_n_and_odd_powers_are_told_apart),
        cmocka_unit_test(it_takes_three_points_well_apart),
        cmocka_unit_test(a_flat_curve_is_given_no_class),
        cmocka_unit_test(a_falling_or_wild_curve_is_poor),
        cmocka_unit_test(a_range_that_ends_early_is_still_steepening),
        cmocka_unit_test(a_point_is_set_aside_wherever_it_is_but_only_on_evidence),
        cmocka_unit_test(a_point_that_stands_out_is_doubtful_until_it_has_repeated),
        cmocka_unit_test(a_cliff_is_a_cliff_wherever_it_is),
        cmocka_unit_test(a_cliff_may_have_a_point_half_way_up_or_flat_ground),
        cmocka_unit_test(a_cliff_among_many_points_is_placed_exactly),
        cmocka_unit_test(thinning_does_not_hide_that_many_points_are_irregular),
        cmocka_unit_test(an_irregular_small_end_widens_predictions_but_leaves_the_exponent),
        cmocka_unit_test(a_linear_cost_that_outgrows_its_caches_is_not_surely_quadratic),
        cmocka_unit_test(a_blip_on_a_flat_curve_is_not_surely_growth),
        cmocka_unit_test(a_wild_top_widens_the_interval_however_straight_the_rest_is),
        cmocka_unit_test(generated_curves_are_read_well_and_have_no_cliffs),
        cmocka_unit_test(quantiles_agree_with_sorting_and_with_tables),
        cmocka_unit_test(cost_that_outruns_every_power_goes_by_its_top_slope),
        cmocka_unit_test(last_points_that_agree_on_a_small_step_are_believed),
        cmocka_unit_test(a_rise_at_the_last_point_of_a_flat_curve_shows_no_power_but_a_steady_one_does),
        cmocka_unit_test(a_cliff_in_an_evenly_spaced_scan_is_found_wherever_it_is),
        cmocka_unit_test(a_formula_that_misses_its_points_or_contradicts_the_exponent_says_so),
        cmocka_unit_test(memory_that_grows_a_little_unevenly_over_a_fixed_cost_is_about_linear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
