/* What holds of any curve: smooth or rough, with steps, knees and start-up. */
#include "tests/unit.h"

#include "analyse/summary.h"
#include "base/random.h"
#include "tests/support/made_runs.h"

enum { TRIALS = 400, MOST_POINTS = 12, MOST_SAMPLES = 3 };

typedef struct {
    CurvePoint points[MOST_POINTS];
    double samples[MOST_POINTS][MOST_SAMPLES];
    size_t count;
} Rising;

static bool happens(Random *random, double chance) {
    return random_between(random, 0, 1) < chance;
}

static void set_minima(Rising *curve) {
    for (size_t i = 0; i < curve->count; i++) {
        CurvePoint *point = &curve->points[i];
        point->samples = curve->samples[i];
        point->least = INFINITY;
        for (size_t j = 0; j < point->sample_count; j++)
            point->least = fmin(point->least, point->samples[j]);
    }
}

/* Every point is clean, and none is below the one before. */
static void generate(Random *random, Rising *curve) {
    const double start_up = happens(random, 0.5) ? pow(10, random_between(random, -1, 3)) : 0;
    const double roughness = happens(random, 0.5) ? random_between(random, 0, 0.2) : 0;
    const double step = random_between(random, 1.4, 3);
    const size_t samples = happens(random, 0.5) ? 1 : MOST_SAMPLES;
    double power = happens(random, 0.5) ? 1 : random_between(random, 0, 2.5);
    double growing = 1;
    curve->count = 4 + random_below(random, MOST_POINTS - 3);
    for (size_t i = 0; i < curve->count; i++) {
        power = happens(random, 0.05) ? random_between(random, 0, 2.5) : power;
        growing *= pow(step, power) * (1 + random_between(random, 0, roughness));
        growing *= happens(random, 0.05) ? random_between(random, 1, 5) : 1;
        curve->points[i] = (CurvePoint){.n = round(100 * pow(step, (double)i)), .sample_count = samples};
        for (size_t j = 0; j < samples; j++)
            curve->samples[i][j] = (start_up + growing) * (j == 0 ? 1 : random_between(random, 1, 1.03));
    }
    set_minima(curve);
}

TEST(no_prediction_falls_below_a_clean_measurement_at_a_smaller_size) {
    Random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        Rising curve;
        generate(&random, &curve);
        const Fit fit = fit_curve(pool, curve.points, curve.count);
        for (size_t i = 0; i < curve.count; i++) {
            const Estimate cost =
                fit_predict(&fit, curve.points[i].n * pow(30, random_between(&random, 0, 1)));
            assert_true(cost.value >= curve.points[i].least);
            assert_true(cost.low <= cost.value && cost.value <= cost.high);
        }
    }
}

TEST(the_cost_at_a_size_agrees_with_the_ceiling) {
    Random random = {2};
    int compared = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Rising curve;
        generate(&random, &curve);
        const double top_s = curve.points[curve.count - 1].least;
        const double budget_s = top_s * pow(10, random_between(&random, -1.5, 1));
        Run run = made_run(pool, RUN_SWEEP, budget_s, SWEEP_CURVE);
        for (size_t i = 0; i < curve.count; i++) {
            Point *point = sweep_add_point(pool, run.results.sweeps, curve.points[i].n);
            for (size_t j = 0; j < curve.points[i].sample_count; j++)
                made_sample(pool, run.results.sweeps, point, SAMPLE_OK, curve.samples[i][j], 0);
        }
        const double ceiling = summarise(pool, &run)->sweeps->ceiling.n.value;
        if (isnan(ceiling))
            continue;
        const double factor = random_between(&random, 1.01, 3);
        run.plan.budget.at = ceiling / factor;
        assert_true(summarise(pool, &run)->sweeps->at.cost.value <= budget_s);
        run.plan.budget.at = ceiling * factor;
        assert_true(summarise(pool, &run)->sweeps->at.cost.value >= budget_s);
        compared++;
    }
    assert_in_range(compared, TRIALS / 2, TRIALS);
}

TEST(a_small_change_in_one_sample_makes_a_small_change_in_the_fit) {
    Random random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        Rising curve;
        generate(&random, &curve);
        const Fit before = fit_curve(pool, curve.points, curve.count);
        curve.samples[curve.count - 1 - random_below(&random, 4)][0] *= 1.001;
        set_minima(&curve);
        const Fit after = fit_curve(pool, curve.points, curve.count);
        const double far_n = 4 * before.high_n;
        assert_near(fit_predict(&after, far_n).value / fit_predict(&before, far_n).value, 1, 0.1);
        assert_near(after.exponent.value, before.exponent.value, 0.15);
    }
}

TEST(the_unit_of_time_changes_nothing) {
    Random random = {4};
    for (int trial = 0; trial < TRIALS; trial++) {
        Rising curve;
        generate(&random, &curve);
        const Fit before = fit_curve(pool, curve.points, curve.count);
        const double unit = pow(10, random_between(&random, -12, 12));
        for (size_t i = 0; i < curve.count; i++)
            for (size_t j = 0; j < curve.points[i].sample_count; j++)
                curve.samples[i][j] *= unit;
        set_minima(&curve);
        const Fit after = fit_curve(pool, curve.points, curve.count);
        const double n = before.high_n * pow(10, random_between(&random, -3, 1));
        assert_near(fit_predict(&after, n).high / fit_predict(&before, n).high / unit, 1, 1e-4);
        assert_near(after.exponent.value, before.exponent.value, 1e-4);
        assert_true(after.quality == before.quality && after.cliff_count == before.cliff_count);
    }
}

TEST(without_start_up_the_exponent_stays_close_to_slopes_that_were_seen) {
    Random random = {5};
    for (int trial = 0; trial < TRIALS; trial++) {
        CurvePoint points[8] = {{.n = 1000, .least = 1}};
        const double least = random_between(&random, 1, 2);
        const double range = random_between(&random, 0, 0.4);
        for (size_t i = 1; i < COUNT_OF(points); i++) {
            const double share = trial % 2 ? random_between(&random, 0, 1) : pow((double)i / 7, 3);
            points[i] = (CurvePoint){.n = 2 * points[i - 1].n,
                                     .least = points[i - 1].least * exp2(least + range * share)};
        }
        assert_near(fit_curve(pool, points, COUNT_OF(points)).exponent.value, least + range / 2,
                    range / 2 + 0.3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_prediction_falls_below_a_clean_measurement_at_a_smaller_size),
        cmocka_unit_test(the_cost_at_a_size_agrees_with_the_ceiling),
        cmocka_unit_test(a_small_change_in_one_sample_makes_a_small_change_in_the_fit),
        cmocka_unit_test(the_unit_of_time_changes_nothing),
        cmocka_unit_test(without_start_up_the_exponent_stays_close_to_slopes_that_were_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
