#include "tests/unit.h"

#include "analyse/compare/compare.h"
#include "measure/versus/pair.h"
#include "tests/support/curves.h"
#include "tests/support/made_runs.h"

typedef struct {
    size_t points;
    size_t systems;
    size_t repetitions;
    double ratio;
    double wander; /* of the machine's speed, from one pair of samples to the next */
    bool is_stored;
} Setup;

static void add_noisy_sample(Pool *pool, Random *random, Run *run, size_t index, double seconds,
                             size_t systems) {
    static const char *const names[] = {"a", "b", "c", "d"};
    Point *point = &run->results.sweeps->points[index];
    for (size_t i = 0; i <= systems; i++) {
        const double spike = random_below(random, 6) == 0 ? random_between(random, 0, 1) : 0;
        const double noisy_s = seconds * (1 + 0.02 * fabs(curve_normal(random)) + spike);
        if (i < systems)
            made_system_time(pool, run->results.sweeps, point, names[i], noisy_s);
        else
            made_sample(pool, run->results.sweeps, point, SAMPLE_OK, noisy_s, 0);
    }
}

static const Comparison *compare_setup(Pool *pool, Random *random, Setup setup) {
    Run *runs = pool_alloc(pool, 2, sizeof *runs);
    for (size_t side = 0; side < 2; side++) {
        runs[side] = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
        runs[side].provenance.turns.id = setup.is_stored ? NULL : "together";
        for (size_t i = 0; i < setup.points; i++)
            (void)sweep_add_point(pool, runs[side].results.sweeps, ldexp(1000, (int)i));
    }
    for (size_t repetition = 0; repetition < setup.repetitions; repetition++) {
        const double speed = 1 + random_between(random, 0, setup.wander);
        for (size_t i = 0; i < 2 * setup.points; i++)
            add_noisy_sample(pool, random, &runs[i % 2], i / 2,
                             ldexp(speed * (i % 2 ? setup.ratio : 1), (int)(i / 2)), setup.systems);
    }
    return compare_runs(pool, summarise(pool, &runs[0]), summarise(pool, &runs[1]), NAN);
}

/* Of 200 trials. A system that changes counts as a change. */
static int count_changes(Setup setup, Change wanted) {
    Random random = {5};
    int count = 0;
    for (int i = 0; i < 200; i++) {
        Pool pool = {0};
        const Comparison *comparison = compare_setup(&pool, &random, setup);
        Change change = comparison->change;
        for (size_t row = 0; row < setup.points * setup.systems && change == CHANGE_NOT_SHOWN; row++)
            change = comparison->sweeps->points[row / setup.systems].systems[row % setup.systems].change;
        count += change == wanted;
        pool_free(&pool);
    }
    return count;
}

TEST(a_job_against_itself_seldom_changes_however_many_rows_there_are) {
    const Setup setups[] = {{1, 0, COMPARE_REPETITIONS, 1, 0, false},
                            {1, 0, COMPARE_REPETITIONS, 1, 0.5, false},
                            {7, 3, COMPARE_REPETITIONS, 1, 0.1, false},
                            {7, 3, 5, 1, 0, false},
                            {1, 0, 5, 1, 0, false}};
    for (size_t i = 0; i < COUNT_OF(setups); i++)
        assert_in_range(count_changes(setups[i], CHANGE_NOT_SHOWN), 190, 200);
}

TEST(five_per_cent_shows_through_spikes_and_wander) {
    assert_in_range(count_changes((Setup){1, 0, COMPARE_REPETITIONS, 1.05, 0, false}, CHANGE_SLOWER), 190,
                    200);
    assert_in_range(count_changes((Setup){1, 0, COMPARE_REPETITIONS, 1.05, 0.1, false}, CHANGE_SLOWER), 180,
                    200);
    assert_in_range(count_changes((Setup){5, 0, COMPARE_REPETITIONS, 0.95, 0, false}, CHANGE_FASTER), 190,
                    200);
}

TEST(stored_runs_allow_for_drift) {
    assert_in_range(count_changes((Setup){5, 0, 30, 1.04, 0, true}, CHANGE_NOT_SHOWN), 198, 200);
    assert_in_range(count_changes((Setup){5, 0, 5, 1.5, 0, true}, CHANGE_SLOWER), 190, 200);
}

TEST(one_sample_a_point_shows_a_large_change_at_every_size_and_cannot_tell_otherwise) {
    assert_int_equal(count_changes((Setup){4, 0, 1, 100, 0, true}, CHANGE_SLOWER), 200);
    assert_int_equal(count_changes((Setup){1, 0, 1, 0.01, 0, true}, CHANGE_FASTER), 200);
    assert_in_range(count_changes((Setup){6, 0, 1, 3, 0, true}, CHANGE_SLOWER), 190, 200);
    for (size_t repetitions = 1; repetitions < 3; repetitions++) {
        const Setup same = {4, 0, repetitions, 1, 0.5, true};
        assert_int_equal(count_changes(same, CHANGE_NOT_SHOWN), 200);
        assert_false(compare_setup(pool, &(Random){1}, same)->can_tell);
    }
    assert_true(compare_setup(pool, &(Random){1}, (Setup){4, 0, 30, 1, 0, true})->can_tell);
}

TEST(a_crash_at_the_largest_size_outranks_being_faster_at_the_others) {
    for (int crashes = 0; crashes < 2; crashes++) {
        Run a = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
        Run b = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
        made_power_law(pool, a.results.sweeps, 4, 1e-3, 1);
        made_power_law(pool, b.results.sweeps, 4, 1e-4, 1);
        (void)made_point(pool, a.results.sweeps, 1e9, SAMPLE_OK, 1e6);
        (void)made_point(pool, b.results.sweeps, 1e9, crashes ? SAMPLE_FAILED : SAMPLE_OK, 1e5);
        assert_int_equal(compare_runs(pool, summarise(pool, &a), summarise(pool, &b), NAN)->change,
                         crashes ? CHANGE_FAILED : CHANGE_FASTER);
    }
}

TEST(it_says_what_else_differs) {
    Run a = made_run(pool, RUN_SWEEP, 20, SWEEP_CURVE);
    Run b = made_run(pool, RUN_SWEEP, 20, SWEEP_CURVE);
    made_power_law(pool, a.results.sweeps, 6, 1e-3, 1);
    made_power_law(pool, b.results.sweeps, 5, 1e-6, 2);
    b.results.sweeps->name = "other";
    a.results.sweeps->points->hash = "01";
    b.results.sweeps->points->hash = "02";
    a.provenance.machine.cpu_model = "one";
    b.provenance.machine.cpu_model = "two";
    values_set(pool, &a.results.sweeps->points->parameters, (Value){.name = "world", .number = 50});
    values_set(pool, &b.results.sweeps->points->parameters, (Value){.name = "world", .number = 60});
    values_set(pool, &b.results.sweeps->points->parameters,
               (Value){.name = "threads", .number = 2, .is_setting = true});
    const Comparison *comparison = compare_runs(pool, summarise(pool, &a), summarise(pool, &b), NAN);
    const SweepComparison *sweep = comparison->sweeps;
    assert_int_equal(sweep->point_count, 5);
    assert_near(sweep->exponent_change.value, 1, 0.02);
    assert_near(sweep->ceiling_ratio, sqrt(2e7) / 2e4, 1e-6);
    assert_string_equal(names_join(pool, &sweep->differing_parameters, ","), "world");
    assert_true(sweep->hashes_differ && comparison->machines_differ && !comparison->budgets_differ);

    (void)run_add_sweep(pool, &b, "third", SWEEP_CURVE);
    comparison = compare_runs(pool, summarise(pool, &a), summarise(pool, &b), NAN);
    assert_int_equal(comparison->sweep_count, 0);
    assert_int_equal(comparison->only_in_a.count, 1);
    assert_int_equal(comparison->only_in_b.count, 2);
}

TEST(a_timeout_is_slower_a_crash_is_failed_and_a_zero_is_nothing) {
    const SampleStatus statuses[] = {SAMPLE_TIMEOUT, SAMPLE_FAILED, SAMPLE_OK};
    const Change changes[] = {CHANGE_SLOWER, CHANGE_FAILED, CHANGE_NOT_SHOWN};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        Run a = made_run(pool, RUN_SWEEP, 2, SWEEP_CURVE);
        Run b = made_run(pool, RUN_SWEEP, 2, SWEEP_CURVE);
        (void)made_point(pool, a.results.sweeps, 10, SAMPLE_OK, 1);
        (void)made_point(pool, b.results.sweeps, 10, statuses[i], i == 0 ? 10 : 0);
        const Comparison *comparison = compare_runs(pool, summarise(pool, &a), summarise(pool, &b), NAN);
        assert_true(isnan(comparison->sweeps->ratio.value));
        assert_int_equal(comparison->change, changes[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_against_itself_seldom_changes_however_many_rows_there_are),
        cmocka_unit_test(five_per_cent_shows_through_spikes_and_wander),
        cmocka_unit_test(stored_runs_allow_for_drift),
        cmocka_unit_test(one_sample_a_point_shows_a_large_change_at_every_size_and_cannot_tell_otherwise),
        cmocka_unit_test(a_crash_at_the_largest_size_outranks_being_faster_at_the_others),
        cmocka_unit_test(it_says_what_else_differs),
        cmocka_unit_test(a_timeout_is_slower_a_crash_is_failed_and_a_zero_is_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
