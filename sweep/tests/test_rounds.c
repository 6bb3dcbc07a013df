#include "tests/unit.h"

#include "analyse/summary.h"
#include "measure/gate.h"
#include "measure/reference.h"
#include "measure/rounds.h"
#include "tests/support/scripted.h"

#define COMMAND "[target]\ncommand = sim {n}\n[budget]\ntime = 1s\nat = 3\n"
#define THREE_POINTS COMMAND "[sweep a]\nn = 1, 2, 3\n[measure]\nrepetitions = 2\n"
#define LYING                                                                                                \
    "[target]\ncommand = sim {n} {load}\n[budget]\ntime = 1s\n[production]\nload = n\n[sweep lie]\nn = "     \
    "1..64\nload = 1\n"

static const char *visits(Pool *pool, const Scripted *scripted) {
    Text text = {0};
    for (size_t i = 0; i < scripted->calls; i++)
        text_append(pool, &text, pool_format(pool, "%g", scripted->visited_n[i]));
    return text_string(&text);
}

static const Summary *swept(Pool *pool, Scripted *scripted) {
    assert_non_null(scripted);
    Slots slots = slots_of_sessions(pool, &scripted->experiment.session, 1);
    assert_true(rounds_run(&slots, scripted->experiment.run.plan.repetitions, &(Error){0}));
    Sweep *reference = run_find_kind(&scripted->experiment.run, SWEEP_REFERENCE);
    scripted->started_s += scripted_elapsed_s(scripted);
    if (reference)
        assert_true(reference_sample(&scripted->experiment.session, reference, 0, reference->point_count,
                                     &(Error){0}));
    scripted_close(scripted);
    return summarise(pool, &scripted->experiment.run);
}

static Sample quick(Scripted *scripted, const Point *point) {
    return scripted_sample(scripted->calls < 3 ? 1e-6 : point->n / 10, 0);
}

TEST(repetitions_are_interleaved_after_a_warm_up_that_is_no_sample) {
    Scripted *scripted = scripted_open(pool, THREE_POINTS, RUN_SWEEP, quick);
    const Summary *summary = swept(pool, scripted);
    assert_string_equal(visits(pool, scripted), "123123123");
    assert_near(summary->sweeps[0].points[0].min, 0.1, 0);
}

static Sample troubled_at_two(Scripted *scripted, const Point *point) {
    Sample sample = scripted_sample(0.1, 0);
    return point->n == 2 && scripted->calls < 2 ? *(const Sample *)scripted->context : sample;
}

static const char *after_trouble(Pool *pool, SampleStatus status, double seconds, double lost_s) {
    Scripted *scripted = scripted_open(pool, THREE_POINTS, RUN_SWEEP, troubled_at_two);
    Sample trouble = scripted_sample(seconds, lost_s);
    trouble.status = status;
    scripted->context = &trouble;
    const SweepSummary *sweep = swept(pool, scripted)->sweeps;
    scripted->context = NULL;
    return pool_format(pool, "%s %s %s", visits(pool, scripted), verdict_names[sweep->points[1].verdict],
                       verdict_names[sweep->points[2].verdict]);
}

TEST(a_crash_costs_its_point_and_a_limit_ends_the_growth) {
    assert_string_equal(after_trouble(pool, SAMPLE_FAILED, NAN, NAN), "1231313 failed under");
    assert_string_equal(after_trouble(pool, SAMPLE_OUT_OF_MEMORY, NAN, NAN), "1211 failed skipped");
    assert_string_equal(after_trouble(pool, SAMPLE_TIMEOUT, 5, 0), "1211 over skipped");
    assert_string_equal(after_trouble(pool, SAMPLE_TIMEOUT, 0.5, 0), "1211 failed skipped");
}

TEST(a_timeout_that_interference_explains_is_tried_again) {
    assert_string_equal(after_trouble(pool, SAMPLE_TIMEOUT, 5, 4.8), "12123133 variance under");
}

static bool has_three_samples(const Policy *policy, const Slots *slots) {
    (void)policy;
    return slot_point(slots->items)->total.count == 3;
}

TEST(a_policy_stops_after_the_round_that_decides) {
    Scripted *scripted = scripted_open(pool, THREE_POINTS, RUN_SWEEP, quick);
    Slots slots = slots_of_sessions(pool, &scripted->experiment.session, 1);
    Policy policy = rounds_policy(10);
    policy.is_decided = has_three_samples;
    assert_true(loop_run(&policy, &slots, &(Error){0}));
    scripted_close(scripted);
    assert_string_equal(visits(pool, scripted), "123123123123");
}

static Sample drifting(Scripted *scripted, const Point *point) {
    Sample sample = scripted_sample(0.1, 0);
    sample.hash = point->n == 3 && scripted->calls > 5 ? "beef" : "cafe";
    return sample;
}

TEST(repetitions_whose_hashes_disagree_fail_the_point) {
    const SweepSummary *sweep = swept(pool, scripted_open(pool, THREE_POINTS, RUN_SWEEP, drifting))->sweeps;
    assert_int_equal(sweep->points[1].verdict, VERDICT_UNDER);
    assert_int_equal(sweep->points[2].verdict, VERDICT_FAILED);
    assert_contains(sweep->points[2].point->detail, "cafe, then beef");
}

static Sample loaded(Scripted *scripted, const Point *point) {
    (void)scripted;
    return scripted_sample(0.01 * point->n * values_number(&point->parameters, "load"), 0);
}

TEST(production_is_sampled_beside_a_lie_within_its_time) {
    Scripted *scripted = scripted_open(pool, LYING "[measure]\nproduction_time = 20s\n", RUN_SWEEP, loaded);
    const AxisCheck *axis = &swept(pool, scripted)->sweeps[0].axis;
    assert_true(axis->compared_n == 32);
    assert_near(axis->understates_by, 32, 1e-9);
    assert_true(scripted_elapsed_s(scripted) <= 20 + 1e-9);
}

TEST(production_is_not_sampled_again_if_a_sweep_has_it) {
    const Summary *summary =
        swept(pool, scripted_open(pool, LYING "[sweep truth]\nn = 2..64\n", RUN_SWEEP, loaded));
    assert_null(summary->reference);
    assert_near(summary->sweeps[0].axis.understates_by, 64, 1e-9);
}

/* The context is the seconds and lost seconds of the first samples, then of the rest. */
static Sample in_two_spells(Scripted *scripted, const Point *point) {
    (void)point;
    const double *times = (const double *)scripted->context + (scripted_elapsed_s(scripted) < 1.5 ? 0 : 2);
    return scripted_sample(times[0], times[1]);
}

static const Scripted *gated(Pool *pool, const double *times, Verdict expected) {
    Scripted *scripted = scripted_open(pool, "[target]\ncommand = sim {n}\n[budget]\ntime = 10ms\nat = 3\n",
                                       RUN_GATE, in_two_spells);
    scripted->context = times;
    assert_true(gate_measure(&scripted->experiment.session, &(Error){0}));
    scripted_close(scripted);
    assert_int_equal(summarise(pool, &scripted->experiment.run)->gate->verdict, expected);
    return scripted;
}

TEST(three_samples_within_budget_settle_the_gate) {
    assert_int_equal(gated(pool, (double[]){0.01, 0, 1, 0}, VERDICT_UNDER)->calls, 3);
}

TEST(the_gate_outlasts_a_noisy_spell) {
    gated(pool, (double[]){0.015, 0, 0.008, 0}, VERDICT_VARIANCE);
}

TEST(the_gate_fails_only_after_sampling_over_time_and_cpus) {
    const Scripted *scripted = gated(pool, (double[]){0.0125, 0, 0.0125, 0}, VERDICT_OVER);
    assert_near(scripted_elapsed_s(scripted), 2, 0.1);
    assert_in_range(scripted->calls, 5, 25);
    assert_int_equal(scripted->cpu_turns[3], 3);
}

TEST(time_lost_to_other_work_is_no_evidence) {
    gated(pool, (double[]){0.024, 0.016, 0.024, 0.016}, VERDICT_INCONCLUSIVE);
    gated(pool, (double[]){0.0375, 0.025, 0.0375, 0.025}, VERDICT_OVER);
}

TEST(a_job_that_never_ends_is_over_in_bounded_time) {
    assert_true(scripted_elapsed_s(gated(pool, (double[]){1e9, 0, 1e9, 0}, VERDICT_OVER)) < 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repetitions_are_interleaved_after_a_warm_up_that_is_no_sample),
        cmocka_unit_test(a_crash_costs_its_point_and_a_limit_ends_the_growth),
        cmocka_unit_test(a_timeout_that_interference_explains_is_tried_again),
        cmocka_unit_test(a_policy_stops_after_the_round_that_decides),
        cmocka_unit_test(repetitions_whose_hashes_disagree_fail_the_point),
        cmocka_unit_test(production_is_sampled_beside_a_lie_within_its_time),
        cmocka_unit_test(production_is_not_sampled_again_if_a_sweep_has_it),
        cmocka_unit_test(three_samples_within_budget_settle_the_gate),
        cmocka_unit_test(the_gate_outlasts_a_noisy_spell),
        cmocka_unit_test(the_gate_fails_only_after_sampling_over_time_and_cpus),
        cmocka_unit_test(time_lost_to_other_work_is_no_evidence),
        cmocka_unit_test(a_job_that_never_ends_is_over_in_bounded_time),
    };
    return cmocka_run_group_tests_name("rounds", tests, NULL, NULL);
}
