#include "tests/unit.h"

#include "analyse/scaling/study.h"

typedef struct {
    double workers;
    double seconds[2]; /* 0 for no sample */
    double lost_s;     /* by each */
} Count;

static Run make_run(Pool *pool, const Count *counts, size_t count, double min_efficiency) {
    Run run = run_blank(isnan(min_efficiency) ? RUN_SWEEP : RUN_GATE);
    run.plan.budget.min_efficiency = min_efficiency;
    Sweep *sweep = run_add_sweep(pool, &run, "s", SWEEP_CURVE);
    sweep->axis = (Axis){.kind = AXIS_OF_WORKERS, .name = "threads"};
    for (size_t i = 0; i < count; i++) {
        Point *point = sweep_add_point(pool, sweep, counts[i].workers);
        for (size_t j = 0; j < 2 && counts[i].seconds[j] > 0; j++) {
            Sample sample = sample_blank(SAMPLE_OK);
            sample.seconds = counts[i].seconds[j];
            sample.lost_s = counts[i].lost_s;
            values_set(pool, &sample.systems, (Value){.name = "solve", .number = 8 / point->n});
            values_set(pool, &sample.systems,
                       (Value){.name = "output", .number = sample.seconds - 8 / point->n});
            point_add_sample(pool, sweep, point, &sample);
        }
    }
    return run;
}

static Verdict judge(Pool *pool, Count one, Count two, double cpus) {
    Run run = make_run(pool, (Count[]){one, two}, 2, 0.8);
    run.provenance.machine.cpu_count = cpus;
    return summarise(pool, &run)->gate->verdict;
}

TEST(efficiency_has_three_outcomes) {
    const Count base = {1, {10, 10.1}, 0};
    assert_int_equal(judge(pool, base, (Count){2, {6, 6.1}, 0}, 2), VERDICT_UNDER);
    assert_int_equal(judge(pool, base, (Count){2, {8, 8.1}, 0}, 2), VERDICT_OVER);
    assert_int_equal(judge(pool, base, (Count){2, {8, 12}, 0}, 2), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge(pool, base, (Count){2, {6, 0}, 0}, 2), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge(pool, base, (Count){2, {0, 0}, 0}, 2), VERDICT_FAILED);
    assert_int_equal(judge(pool, (Count){1, {0, 0}, 0}, (Count){2, {6, 6}, 0}, 2), VERDICT_FAILED);
}

TEST(lost_time_neither_fails_nor_passes_a_claim) {
    assert_int_equal(judge(pool, (Count){1, {10, 10}, 0}, (Count){2, {8, 8}, 3}, 2), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge(pool, (Count){1, {14, 14}, 4}, (Count){2, {8, 8}, 0}, 2), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge(pool, (Count){1, {14, 14}, 0}, (Count){2, {8, 8}, 0}, 2), VERDICT_UNDER);
}

TEST(too_few_cpus_settle_nothing) {
    assert_int_equal(judge(pool, (Count){1, {10, 10}, 0}, (Count){2, {10, 10}, 0}, 1), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge(pool, (Count){1, {10, 10}, 0}, (Count){2, {10, 10}, 0}, 2), VERDICT_OVER);
}

TEST(starved_counts_stay_out_of_the_law) {
    Run run = make_run(pool, (Count[]){{1, {10}, 0}, {2, {6}, 0}, {4, {4}, 0}, {8, {9}, 0}}, 4, NAN);
    assert_true(summarise(pool, &run)->studies->law.overhead != OVERHEAD_NONE);
    run.provenance.machine.quota_cpus = 4;
    const Study *study = summarise(pool, &run)->studies;
    assert_true(study->points[3].is_starved && !study->points[2].is_oversubscribed);
    assert_near(study->law.serial.value, 0.2, 1e-6);
}

TEST(the_system_that_stops_scaling_is_named) {
    Run run = make_run(pool, (Count[]){{1, {10}, 0}, {2, {6}, 0}, {4, {4}, 0}}, 3, NAN);
    const Study *study = summarise(pool, &run)->studies;
    assert_string_equal(study->limiting_system->name, "output");
    assert_near(study->limiting_system->speedups[2], 1, 1e-9);
    assert_near(study->systems[1].speedups[2], 4, 1e-9);
    run = make_run(pool, (Count[]){{1, {10}, 0}, {2, {5}, 0}, {4, {2.5}, 0}}, 3, NAN);
    assert_null(summarise(pool, &run)->studies->limiting_system);
}

TEST(speed_ups_are_against_the_fewest_workers) {
    const Run run = make_run(pool, (Count[]){{16, {2.5}, 0}, {4, {4}, 0}, {8, {3}, 0}}, 3, NAN);
    const Study *study = summarise(pool, &run)->studies;
    assert_near(study->points[2].speedup, 1.6, 1e-9);
    assert_near(study->points[2].efficiency.value, 0.4, 1e-9);
    assert_near(study->law.serial.value, 0.2, 1e-6);
}

TEST(exact_laws_are_found_at_both_ends_of_the_share) {
    const double shares[] = {0, 0.003, 0.5, 1};
    for (size_t i = 0; i < 2 * COUNT_OF(shares); i++) {
        const double share = shares[i / 2];
        const bool is_weak = i % 2;
        LawPoint points[6];
        for (size_t j = 0; j < COUNT_OF(points); j++) {
            const double workers = ldexp(1, (int)j);
            points[j] =
                (LawPoint){workers, 7 * (share + (1 - share) / workers) * (is_weak ? workers : 1), NAN};
        }
        const ScalingLaw law = law_fit(points, COUNT_OF(points), is_weak);
        assert_int_equal(law.overhead, OVERHEAD_NONE);
        assert_near(law.serial.low, share, 1e-4);
        assert_near(law.serial.high, share, 1e-4);
    }
}

TEST(too_little_gives_no_interval) {
    const LawPoint points[] = {{1, 10, NAN}, {2, 6, NAN}};
    assert_true(isnan(law_fit(points, 1, false).serial.value));
    assert_near(law_fit(points, 2, false).serial.value, 0.2, 1e-6);
    assert_true(isnan(law_fit(points, 2, false).serial.low));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(efficiency_has_three_outcomes),
        cmocka_unit_test(lost_time_neither_fails_nor_passes_a_claim),
        cmocka_unit_test(too_few_cpus_settle_nothing),
        cmocka_unit_test(starved_counts_stay_out_of_the_law),
        cmocka_unit_test(the_system_that_stops_scaling_is_named),
        cmocka_unit_test(speed_ups_are_against_the_fewest_workers),
        cmocka_unit_test(exact_laws_are_found_at_both_ends_of_the_share),
        cmocka_unit_test(too_little_gives_no_interval),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
