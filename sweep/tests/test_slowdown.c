#include "tests/unit.h"

#include "analyse/compare/compare.h"
#include "tests/support/curves.h"
#include "tests/support/made_runs.h"

enum { MOST_PAIRS = 100, TRIALS = 1000 };

typedef struct {
    double jitter;       /* of every sample */
    double spike_chance; /* of a sample being slowed by `spike`, which no account of lost time shows */
    double spike;
} Noise;

static const Noise noises[] = {{0.005, 0, 0}, {0.02, 0.2, 1}, {0.1, 0.5, 2}, {0.3, 0, 0}, {0.005, 0.5, 0.15}};

static double noisy(Random *random, Noise noise, double seconds) {
    const bool is_spiked = random_between(random, 0, 1) < noise.spike_chance;
    return seconds * (1 + noise.jitter * fabs(curve_normal(random)) + (is_spiked ? noise.spike : 0));
}

static Estimate ratio_of(const double *a, const double *b, size_t pairs) {
    return ratio_of_costs(&(Cost){.count = pairs, .values = a, .lows = a, .highs = a},
                          &(Cost){.count = pairs, .values = b, .lows = b, .highs = b}, SAMPLED_UNTIL_DECIDED,
                          0.01);
}

/* Of trials that look after every pair and stop at the first verdict, against a limit of 5%. */
static int count_verdicts(Noise noise, double ratio, Verdict wanted) {
    Random random = {7};
    int count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double a[MOST_PAIRS];
        double b[MOST_PAIRS];
        Verdict verdict = VERDICT_INCONCLUSIVE;
        for (size_t i = 0; i < MOST_PAIRS && verdict == VERDICT_INCONCLUSIVE; i++) {
            a[i] = noisy(&random, noise, 1);
            b[i] = noisy(&random, noise, ratio);
            const Estimate seen = ratio_of(a, b, i + 1);
            verdict = seen.low > 1.05 ? VERDICT_OVER : seen.high <= 1.05 ? VERDICT_UNDER : verdict;
        }
        count += verdict == wanted;
    }
    return count;
}

TEST(looking_after_every_pair_keeps_within_the_stated_risks_at_the_very_limit) {
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        assert_in_range(count_verdicts(noises[i], 1.05, VERDICT_OVER), 0, TRIALS / 100);
        assert_in_range(count_verdicts(noises[i], 1.05, VERDICT_UNDER), 0, TRIALS * 3 / 100);
    }
}

/* The last noise is the worst there is: half of all runs are slowed by just what is looked for. */
TEST(no_change_does_not_fail_and_fifteen_per_cent_does_not_pass) {
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        assert_in_range(count_verdicts(noises[i], 1, VERDICT_OVER), 0, 2);
        assert_in_range(count_verdicts(noises[i], 1.15, VERDICT_UNDER), 0,
                        i + 1 < COUNT_OF(noises) ? 1 : TRIALS / 100);
    }
    for (size_t i = 0; i < 2; i++) {
        assert_in_range(count_verdicts(noises[i], 1, VERDICT_UNDER), 0.97 * TRIALS, TRIALS);
        assert_in_range(count_verdicts(noises[i], 1.15, VERDICT_OVER), 0.95 * TRIALS, TRIALS);
    }
}

TEST(a_pass_takes_four_pairs_and_a_failure_nine) {
    double a[] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    double b[] = {2, 2, 2, 2, 2, 2, 2, 2, 2};
    assert_true(isnan(ratio_of(a, a, 0).value));
    assert_true(isinf(ratio_of(a, a, 3).high) && ratio_of(a, a, 4).high < 1.02);
    assert_true(ratio_of(a, b, 8).low == 0 && ratio_of(a, b, 9).low > 1.9);
}

/* start + linear * n + logarithmic * n log n + square * n^2, for n up to 1. */
typedef struct {
    double start, linear, logarithmic, square;
} Law;

static double cost_of(Law law, double n) {
    return law.start + law.linear * n + law.logarithmic * n * log2(1024 * n) / 10 + law.square * n * n;
}

static Run one_side(Pool *pool) {
    Run run = made_run(pool, RUN_IN_TURNS, NAN, SWEEP_CURVE);
    run.provenance.turns = (Partnership){"together", .is_until_decided = true};
    return run;
}

static const Comparison *judged(Pool *pool, const Run *runs) {
    return compare_runs(pool, summarise(pool, &runs[SIDE_A]), summarise(pool, &runs[SIDE_B]), 0.05);
}

static Run run_of(Pool *pool, Law law, MetricId metric, size_t samples) {
    Run run = one_side(pool);
    run.results.sweeps->metric = metric;
    for (int i = -4; i <= 0; i++) {
        Point *point = sweep_add_point(pool, run.results.sweeps, ldexp(1024, i));
        Sample sample = sample_blank(SAMPLE_OK);
        metric_set_in_sample(metric, &sample, cost_of(law, ldexp(1, i)));
        for (size_t j = 0; j < samples; j++)
            point_add_sample(pool, run.results.sweeps, point, &sample);
    }
    return run;
}

static Verdict verdict_for(Pool *pool, Law a, Law b, MetricId metric) {
    const size_t samples = metric == METRIC_TIME ? 12 : 2;
    const Run runs[] = {run_of(pool, a, metric, samples), run_of(pool, b, metric, samples)};
    return judged(pool, runs)->verdict;
}

TEST(only_a_steeper_term_raises_the_exponent) {
    const Law linear = {.start = 0.1, .linear = 1};
    for (int i = 0; i < 2; i++) {
        const MetricId metric = i == 0 ? METRIC_TIME : METRIC_INSTRUCTIONS;
        assert_int_equal(verdict_for(pool, linear, (Law){.start = 0.1, .square = 0.9}, metric), VERDICT_OVER);
        assert_int_equal(verdict_for(pool, linear, (Law){.linear = 1}, metric), VERDICT_UNDER);
        assert_int_equal(verdict_for(pool, linear, (Law){.start = 0.1, .linear = 1.03}, metric),
                         VERDICT_UNDER);
        assert_int_equal(
            verdict_for(pool, linear, (Law){.start = 0.1, .linear = 1, .logarithmic = 0.03}, metric),
            VERDICT_UNDER);
        assert_int_equal(verdict_for(pool, (Law){.start = 1}, (Law){.start = 1, .square = 0.02}, metric),
                         VERDICT_UNDER);
        /* The square was always there. */
        assert_int_not_equal(verdict_for(pool, (Law){.linear = 1, .square = 0.2},
                                         (Law){.linear = 0.05, .square = 0.2}, metric),
                             VERDICT_OVER);
    }
}

TEST(counts_show_a_square_that_is_one_per_cent_of_the_cost) {
    const Law linear = {.start = 0.1, .linear = 1};
    const Law squared = {.start = 0.1, .linear = 1, .square = 0.011};
    assert_int_equal(verdict_for(pool, linear, squared, METRIC_INSTRUCTIONS), VERDICT_OVER);
    assert_int_equal(verdict_for(pool, linear, squared, METRIC_TIME), VERDICT_UNDER);
    assert_int_equal(
        verdict_for(pool, squared, (Law){.start = 0.1, .linear = 0.5, .square = 0.011}, METRIC_INSTRUCTIONS),
        VERDICT_UNDER);
    assert_int_equal(verdict_for(pool, squared, linear, METRIC_INSTRUCTIONS), VERDICT_UNDER);
    assert_int_equal(
        verdict_for(pool, linear, (Law){.start = 0.1, .linear = 1, .square = 0.001}, METRIC_INSTRUCTIONS),
        VERDICT_UNDER);
}

TEST(a_few_instructions_of_start_up_are_no_change_but_a_thousandth_of_many_is) {
    const Law law = {.start = 1e5, .linear = 1e8};
    Run runs[] = {run_of(pool, law, METRIC_INSTRUCTIONS, 2),
                  run_of(pool, (Law){.start = 1e5 + 300, .linear = 1e8}, METRIC_INSTRUCTIONS, 1)};
    assert_int_equal(judged(pool, runs)->change, CHANGE_NOT_SHOWN);
    runs[SIDE_B] = run_of(pool, (Law){.start = 1e5, .linear = 1.001e8}, METRIC_INSTRUCTIONS, 1);
    assert_int_equal(judged(pool, runs)->change, CHANGE_SLOWER);
}

static Verdict after_turns(Pool *pool, SampleStatus status, double seconds, double lost_s) {
    Run runs[] = {one_side(pool), one_side(pool)};
    Point *a = sweep_add_point(pool, runs[0].results.sweeps, 1);
    Point *b = sweep_add_point(pool, runs[1].results.sweeps, 1);
    for (int i = 0; i < 15; i++) {
        made_sample(pool, runs[0].results.sweeps, a, SAMPLE_OK, 1, 0);
        Sample sample = sample_blank(status);
        sample.seconds = seconds;
        sample.lost_s = sample.surely_lost_s = lost_s;
        point_add_sample(pool, runs[1].results.sweeps, b, &sample);
    }
    return judged(pool, runs)->verdict;
}

TEST(lost_time_is_no_slowdown_a_hang_is_one_and_a_crash_is_neither) {
    assert_int_equal(after_turns(pool, SAMPLE_OK, 2, 1), VERDICT_UNDER);
    assert_int_equal(after_turns(pool, SAMPLE_OK, 2, 0), VERDICT_OVER);
    assert_int_equal(after_turns(pool, SAMPLE_TIMEOUT, 10, 0), VERDICT_OVER);
    assert_int_equal(after_turns(pool, SAMPLE_TIMEOUT, 10, 9), VERDICT_FAILED);
    assert_int_equal(after_turns(pool, SAMPLE_FAILED, 0.1, 0), VERDICT_FAILED);
}

/* Samples five sizes until the verdict is in, as a gate does, and gives the comparison as it then is. */
static const Comparison *gate_of(Pool *pool, Random *random, Noise noise, double ratio) {
    Run *runs = pool_alloc(pool, SIDES, sizeof *runs);
    enum { SIZES = 5 };
    for (size_t side = 0; side < SIDES; side++) {
        runs[side] = one_side(pool);
        for (int i = 0; i < SIZES; i++)
            (void)sweep_add_point(pool, runs[side].results.sweeps, ldexp(1, 2 * i));
    }
    const Comparison *comparison = judged(pool, runs);
    for (int turn = 0; turn < MOST_PAIRS && comparison->verdict == VERDICT_INCONCLUSIVE; turn++) {
        for (size_t i = 0; i < (size_t)SIDES * SIZES; i++) {
            Sweep *sweep = runs[i % SIDES].results.sweeps;
            Point *point = &sweep->points[i / SIDES];
            if (comparison->sweeps->points[i / SIDES].verdict == VERDICT_INCONCLUSIVE ||
                comparison->growth.verdict == VERDICT_INCONCLUSIVE)
                made_sample(pool, sweep, point, SAMPLE_OK,
                            noisy(random, noise, point->n * (i % SIDES == SIDE_B ? ratio : 1)), 0);
        }
        comparison = judged(pool, runs);
    }
    return comparison;
}

TEST(a_whole_gate_keeps_its_risks_and_seldom_shows_a_change_that_is_not_there) {
    Random random = {11};
    for (size_t i = 0; i < 2; i++) {
        int passed = 0;
        int changed = 0;
        int caught = 0;
        for (int trial = 0; trial < 100; trial++) {
            const Comparison *same = gate_of(pool, &random, noises[i], 1);
            passed += same->verdict == VERDICT_UNDER;
            changed += same->change != CHANGE_NOT_SHOWN;
            caught += gate_of(pool, &random, noises[i], 1.15)->verdict == VERDICT_OVER;
            pool_free(pool);
        }
        assert_in_range(passed, 97, 100);
        assert_in_range(changed, 0, 5);
        assert_int_equal(caught, 100);
    }
}

TEST(a_size_that_b_lacks_is_no_pass_unless_run_added_it_between_others) {
    static const double lacked[] = {NAN, 2000, 1000, 4000};
    for (size_t i = 0; i < COUNT_OF(lacked); i++) {
        Run runs[] = {made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE),
                      made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE)};
        for (int size = 0; size < 3; size++) {
            const double n = ldexp(1000, size);
            for (size_t side = 0; side < (n == lacked[i] ? 1 : SIDES); side++) {
                Point *point = sweep_add_point(pool, runs[side].results.sweeps, n);
                for (int j = 0; j < 3; j++)
                    made_sample(pool, runs[side].results.sweeps, point, SAMPLE_OK, side == SIDE_A ? n : n / 2,
                                0);
            }
        }
        assert_int_equal(judged(pool, runs)->verdict, i < 2 ? VERDICT_UNDER : VERDICT_INCONCLUSIVE);
        runs[SIDE_B].plan.kind = RUN_IMPORTED;
        assert_int_equal(judged(pool, runs)->verdict, i < 1 ? VERDICT_UNDER : VERDICT_INCONCLUSIVE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looking_after_every_pair_keeps_within_the_stated_risks_at_the_very_limit),
        cmocka_unit_test(no_change_does_not_fail_and_fifteen_per_cent_does_not_pass),
        cmocka_unit_test(a_pass_takes_four_pairs_and_a_failure_nine),
        cmocka_unit_test(only_a_steeper_term_raises_the_exponent),
        cmocka_unit_test(counts_show_a_square_that_is_one_per_cent_of_the_cost),
        cmocka_unit_test(a_few_instructions_of_start_up_are_no_change_but_a_thousandth_of_many_is),
        cmocka_unit_test(lost_time_is_no_slowdown_a_hang_is_one_and_a_crash_is_neither),
        cmocka_unit_test(a_whole_gate_keeps_its_risks_and_seldom_shows_a_change_that_is_not_there),
        cmocka_unit_test(a_size_that_b_lacks_is_no_pass_unless_run_added_it_between_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
