#include "tests/unit.h"

#include "analyse/summary.h"
#include "tests/support/made_runs.h"

static const Gate *gate_of(Pool *pool, const Run *run) {
    return summarise(pool, run)->gate;
}

TEST(the_time_claim_follows_the_verdict_of_the_point) {
    const struct {
        double seconds, lost_s;
        SampleStatus status;
        Verdict verdict;
    } cases[] = {{1, 0, SAMPLE_OK, VERDICT_UNDER},
                 {1.01, 0, SAMPLE_OK, VERDICT_OVER},
                 {1.5, 0.6, SAMPLE_OK, VERDICT_INCONCLUSIVE},
                 {2, 0, SAMPLE_TIMEOUT, VERDICT_OVER},
                 {0.5, 0, SAMPLE_TIMEOUT, VERDICT_FAILED},
                 {0.1, 0, SAMPLE_FAILED, VERDICT_FAILED}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = made_run(pool, RUN_GATE, 1, SWEEP_GATE);
        Point *point = sweep_add_point(pool, run.results.sweeps, 100);
        assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_FAILED);
        made_sample(pool, run.results.sweeps, point, cases[i].status, cases[i].seconds, cases[i].lost_s);
        const Gate *gate = gate_of(pool, &run);
        assert_int_equal(gate->verdict, cases[i].verdict);
        assert_true((gate->claims->failure != NULL) == (cases[i].verdict == VERDICT_FAILED));
    }
}

TEST(a_gate_with_nothing_to_judge_does_not_pass) {
    Run run = made_run(pool, RUN_GATE, NAN, SWEEP_CURVE);
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_FAILED);
    run.plan.budget.limits[METRIC_TIME] = 1;
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_FAILED);
}

TEST(systems_and_memory_have_claims_of_their_own) {
    Run run = made_run(pool, RUN_GATE, 1, SWEEP_GATE);
    Point *point = made_point(pool, run.results.sweeps, 100, SAMPLE_OK, 0.5);
    values_set(pool, &run.plan.budget.systems, (Value){.name = "motion", .number = 0.2});
    assert_contains(gate_of(pool, &run)->claims[1].failure, "motion");
    made_system_time(pool, run.results.sweeps, point, "motion", 0.3);
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_OVER);
    assert_string_equal(gate_of(pool, &run)->claims[1].name, "system.motion");
    made_system_time(pool, run.results.sweeps, point, "motion", 0.05);
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_UNDER);

    run.plan.budget.limits[METRIC_MEMORY] = 1e6;
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_FAILED);
    series_add(pool, &point->others[METRIC_MEMORY], 1e6);
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_UNDER);
    series_add(pool, &point->others[METRIC_MEMORY], 1e6 + 1);
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_OVER);
}

TEST(runs_cut_short_for_being_over_leave_the_other_claims_out) {
    Run run = made_run(pool, RUN_GATE, 1, SWEEP_GATE);
    run.plan.budget.limits[METRIC_MEMORY] = 1e6;
    (void)made_point(pool, run.results.sweeps, 100, SAMPLE_CUT, 2);
    const Gate *gate = gate_of(pool, &run);
    assert_int_equal(gate->verdict, VERDICT_OVER);
    assert_int_equal(gate->claim_count, 1);
    assert_true(gate->claims->is_lower_bound && isnan(gate->min_s));
}

static Run growth_run(Pool *pool, size_t points, double exponent, double limit) {
    Run run = made_run(pool, RUN_GATE, NAN, SWEEP_GROWTH);
    run.plan.budget.max_exponent = limit;
    made_power_law(pool, run.results.sweeps, points, 1e-9, exponent);
    return run;
}

TEST(an_exponent_is_decided_only_by_its_whole_interval) {
    Run run = growth_run(pool, 6, 2, 1.3);
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_OVER);
    run.plan.budget.max_exponent = 2;
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_INCONCLUSIVE);
    run.plan.budget.max_exponent = 2.1;
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_UNDER);
}

TEST(an_exponent_that_cannot_be_measured_fails) {
    Run run = growth_run(pool, 2, 1, 1.3);
    assert_contains(gate_of(pool, &run)->claims->failure, "no exponent");
    for (SampleStatus status = SAMPLE_TIMEOUT; status < SAMPLE_STATUS_COUNT; status++) {
        run = growth_run(pool, 6, 1, 1.3);
        run.results.sweeps->points[5] = *made_point(pool, &(Sweep){0}, 32000, status, 10);
        assert_contains(gate_of(pool, &run)->claims->failure, "32k");
    }
}

TEST(growth_that_interference_explains_is_inconclusive) {
    Run run = growth_run(pool, 6, 1.5, 1.2);
    for (size_t i = 0; i < run.results.sweeps->point_count; i++) {
        Point *point = &run.results.sweeps->points[i];
        const double seconds = point->total.values[0];
        series_add_time(pool, &point->total, (BoundedTime){seconds, 1e-9 * point->n, seconds});
    }
    assert_int_equal(gate_of(pool, &run)->verdict, VERDICT_INCONCLUSIVE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_time_claim_follows_the_verdict_of_the_point),
        cmocka_unit_test(a_gate_with_nothing_to_judge_does_not_pass),
        cmocka_unit_test(systems_and_memory_have_claims_of_their_own),
        cmocka_unit_test(runs_cut_short_for_being_over_leave_the_other_claims_out),
        cmocka_unit_test(an_exponent_is_decided_only_by_its_whole_interval),
        cmocka_unit_test(an_exponent_that_cannot_be_measured_fails),
        cmocka_unit_test(growth_that_interference_explains_is_inconclusive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
