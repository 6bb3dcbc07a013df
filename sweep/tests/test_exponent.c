#include "tests/unit.h"

#include "analyse/claims/exponent.h"
#include "base/random.h"

enum { SIZES = 7, SAMPLES = 5, TRIALS = 300 };

#define LIMIT 1.3

typedef struct {
    CurvePoint points[SIZES];
    double samples[SIZES][SAMPLES];
    double unimpeded[SIZES][SAMPLES];
} Measured;

/* Samples of the costs at 1k to 64k, each up to `jitter` too high. */
static void measure(Random *random, const double costs[SIZES], double jitter, Measured *measured) {
    for (size_t i = 0; i < SIZES; i++) {
        CurvePoint *point = &measured->points[i];
        *point = (CurvePoint){ldexp(1000, (int)i),    INFINITY, measured->samples[i], SAMPLES,
                              measured->unimpeded[i], 0};
        for (size_t j = 0; j < SAMPLES; j++) {
            const double sample = costs[i] * (1 + random_between(random, 0, jitter));
            measured->samples[i][j] = measured->unimpeded[i][j] = sample;
            point->least = fmin(point->least, sample);
        }
    }
}

static void lose_time(Measured *measured, size_t point, double factor) {
    measured->points[point].least *= factor;
    for (size_t j = 0; j < SAMPLES; j++)
        measured->samples[point][j] *= factor;
}

typedef struct {
    Verdict verdict;
    ExponentDoubt doubt;
    double deciding_n[2];
    Estimate exponent;
    double jump;
} Judged;

static Judged judge_points(const CurvePoint *points, size_t count, double limit) {
    Pool pool = {0};
    const Fit fit = fit_curve(&pool, points, count);
    const ExponentVerdict judged = exponent_judge(&fit, limit);
    pool_free(&pool);
    return (Judged){judged.verdict,
                    judged.doubt,
                    {judged.deciding_n[0], judged.deciding_n[1]},
                    fit.exponent,
                    judged.jump.factor};
}

static Judged judge(const double costs[SIZES], double jitter) {
    Measured measured;
    measure(&(Random){1}, costs, jitter, &measured);
    return judge_points(measured.points, SIZES, LIMIT);
}

static int count_verdicts(const double costs[SIZES], double jitter, Verdict verdict) {
    Random random = {2};
    int count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Measured measured;
        measure(&random, costs, jitter, &measured);
        const Judged judged = judge_points(measured.points, SIZES, LIMIT);
        assert_true(judged.exponent.low <= judged.exponent.value &&
                    judged.exponent.value <= judged.exponent.high);
        count += judged.verdict == verdict;
    }
    return count;
}

static const double linear[SIZES] = {1, 2, 4, 8, 16, 32, 64};
static const double quadratic[SIZES] = {1, 4, 16, 64, 256, 1024, 4096};

TEST(a_large_jump_that_repeats_is_growth) {
    assert_int_equal(judge((double[]){1, 2, 4, 8, 16, 32, 30 * 32}, 0.02).verdict, VERDICT_OVER);
    assert_int_equal(judge((double[]){1, 2, 4, 240, 480, 960, 1920}, 0.02).verdict, VERDICT_OVER);
    assert_near(judge((double[]){1, 2, 4, 240, 480, 960, 1920}, 0.02).jump, 60, 2);
    assert_int_equal(judge(linear, 0.02).verdict, VERDICT_UNDER);
    assert_near(judge(quadratic, 0.02).jump, 0, 0);
}

TEST(start_up_does_not_hide_growth) {
    double steep[SIZES];
    double straight[SIZES];
    for (size_t i = 0; i < SIZES; i++) {
        steep[i] = 200 + 100 * quadratic[i] / 4096;
        straight[i] = 200 + 100 * linear[i] / 64;
    }
    assert_near(judge(steep, 0.002).exponent.value, 2, 0.05);
    assert_int_equal(count_verdicts(steep, 0.002, VERDICT_OVER), TRIALS);
    assert_int_equal(count_verdicts(steep, 0.05, VERDICT_UNDER), 0);
    assert_int_equal(count_verdicts(straight, 0.01, VERDICT_UNDER), TRIALS);
    assert_int_equal(count_verdicts(straight, 0.05, VERDICT_OVER), 0);
}

TEST(an_interval_that_holds_the_limit_is_inconclusive_until_the_range_is_wider) {
    const Judged judged = judge((double[]){1, 2.1, 4.4, 9.6, 23, 62, 190}, 0.005);
    assert_int_equal(judged.verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(judged.doubt, EXPONENT_MAY_BE_CACHE);
    assert_true(judged.deciding_n[0] == 1000 && judged.deciding_n[1] == 512000);
    assert_int_equal(judge((double[]){9.6, 23, 62, 190, 640, 2300, 8700}, 0.005).verdict, VERDICT_OVER);
    assert_int_equal(judge((double[]){9.6, 23, 62, 190, 400, 810, 1630}, 0.005).verdict, VERDICT_UNDER);
}

TEST(noise_that_reaches_the_limit_is_no_pass) {
    double costs[SIZES];
    for (size_t i = 0; i < SIZES; i++)
        costs[i] = pow(linear[i], 1.29);
    assert_int_equal(judge(costs, 0.2).doubt, EXPONENT_NOISY);
    assert_int_equal(judge(costs, 0.001).verdict, VERDICT_UNDER);
}

TEST(a_cost_that_does_not_grow_shows_nothing) {
    const double flat[SIZES] = {5, 5, 5, 5, 5, 5, 5};
    assert_int_equal(judge(flat, 0).doubt, EXPONENT_NO_GROWTH);
    assert_true(judge(flat, 0).deciding_n[1] == 6.4e6);
    assert_int_equal(count_verdicts(flat, 0.1, VERDICT_INCONCLUSIVE), TRIALS);
    assert_int_equal(judge((double[]){10, 11, 12, 13, 14, 15, 16}, 0.005).verdict, VERDICT_UNDER);
}

TEST(linear_code_that_outgrows_a_cache_is_never_over) {
    for (int halves = 3; halves <= 16; halves++)
        for (size_t at = 1; at < SIZES; at++)
            for (int quarters = 1; quarters <= 4; quarters++) {
                double costs[SIZES];
                for (size_t i = 0; i < SIZES; i++)
                    costs[i] = 1 + linear[i] * pow(halves / 2.0, i < at ? 0 : i == at ? quarters / 4.0 : 1);
                assert_int_not_equal(judge(costs, 0.02).verdict, VERDICT_OVER);
            }
    assert_int_equal(judge((double[]){1, 2, 4, 16, 32, 64, 128}, 0.02).verdict, VERDICT_UNDER);
    assert_int_not_equal(judge((double[]){1, 1, 1, 1.01, 1.25, 2, 4}, 0).verdict, VERDICT_OVER);
}

TEST(lost_time_never_makes_a_linear_job_over_or_a_quadratic_one_under) {
    Random random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        const bool is_linear = trial % 2 == 0;
        Measured measured;
        measure(&random, is_linear ? linear : quadratic, 0.03, &measured);
        for (size_t i = 0; i < SIZES; i++)
            lose_time(&measured, i, pow(40, random_between(&random, 0, 1)));
        const Judged judged = judge_points(measured.points, SIZES, LIMIT);
        assert_true(judged.verdict == (is_linear ? VERDICT_UNDER : VERDICT_OVER) ||
                    judged.doubt == EXPONENT_LOST_TIME);
    }
}

TEST(one_sample_with_too_much_taken_off_decides_nothing) {
    Measured measured;
    measure(&(Random){4}, (double[]){200.7, 200.8, 201, 201.9, 205.1, 217.1, 265}, 0.0005, &measured);
    measured.unimpeded[4][0] -= 1.5;
    assert_int_equal(judge_points(measured.points, SIZES, LIMIT).verdict, VERDICT_OVER);
    measure(&(Random){4}, linear, 0.01, &measured);
    for (size_t i = 0; i < SIZES; i++)
        measured.unimpeded[i][0] *= linear[i] / 64;
    assert_int_not_equal(judge_points(measured.points, SIZES, LIMIT).verdict, VERDICT_OVER);
}

TEST(ordinary_jobs_are_decided_through_noise) {
    double n_log_n[SIZES];
    for (size_t i = 0; i < SIZES; i++)
        n_log_n[i] = 20 + linear[i] * log2(1000 * linear[i]);
    assert_int_equal(count_verdicts(linear, 0.15, VERDICT_UNDER), TRIALS);
    assert_int_equal(count_verdicts(n_log_n, 0.1, VERDICT_UNDER), TRIALS);
    assert_int_equal(count_verdicts(quadratic, 0.3, VERDICT_OVER), TRIALS);
}

TEST(exact_counts_give_an_exact_exponent) {
    CurvePoint points[5];
    for (size_t i = 0; i < 5; i++)
        points[i] = (CurvePoint){.n = linear[i], .least = 50 + quadratic[i]};
    const Judged judged = judge_points(points, 5, 2);
    assert_true(judged.verdict == VERDICT_UNDER && judged.exponent.value == 2);
    assert_int_equal(judge_points(points, 5, 1.9).verdict, VERDICT_OVER);
    /* With four, the first step could as well be linear and the others a cache. */
    assert_int_equal(judge_points(points, 4, 1.9).verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(judge_points(points, 2, 2).verdict, VERDICT_FAILED);
}

TEST(a_last_doubling_that_is_surely_steeper_than_the_limit_is_no_pass) {
    const Judged steeper = judge((double[]){1, 2, 4, 8, 16, 32, 90}, 0.005);
    assert_true(steeper.verdict == VERDICT_INCONCLUSIVE && steeper.doubt == EXPONENT_MAY_BE_CACHE);
    assert_int_equal(judge((double[]){1, 2, 4, 8, 16, 32, 75}, 0.005).verdict, VERDICT_UNDER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_jump_that_repeats_is_growth),
        cmocka_unit_test(start_up_does_not_hide_growth),
        cmocka_unit_test(an_interval_that_holds_the_limit_is_inconclusive_until_the_range_is_wider),
        cmocka_unit_test(noise_that_reaches_the_limit_is_no_pass),
        cmocka_unit_test(a_cost_that_does_not_grow_shows_nothing),
        cmocka_unit_test(linear_code_that_outgrows_a_cache_is_never_over),
        cmocka_unit_test(lost_time_never_makes_a_linear_job_over_or_a_quadratic_one_under),
        cmocka_unit_test(one_sample_with_too_much_taken_off_decides_nothing),
        cmocka_unit_test(ordinary_jobs_are_decided_through_noise),
        cmocka_unit_test(exact_counts_give_an_exact_exponent),
        cmocka_unit_test(a_last_doubling_that_is_surely_steeper_than_the_limit_is_no_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
