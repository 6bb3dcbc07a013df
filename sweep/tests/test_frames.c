#include "tests/unit.h"

#include "analyse/summary.h"
#include "report/phrases/phrases.h"

static Run run_by_tick(Pool *pool, RunKind kind) {
    Run run = run_blank(kind);
    run.plan.is_per_tick = true;
    run.plan.budget.limits[METRIC_TIME] = 0.016;
    run_add_sweep(pool, &run, "a", kind == RUN_GATE ? SWEEP_GATE : SWEEP_CURVE);
    return run;
}

/* A run of 100 ticks. Times are in milliseconds, and `lost` is of the whole run. */
static void add(Pool *pool, Run *run, double n, double mean, double worst, double lost) {
    Sweep *sweep = run->results.sweeps;
    if (sweep->point_count == 0 || sweep->points[sweep->point_count - 1].n != n)
        sweep_add_point(pool, sweep, n);
    Sample sample = sample_blank(SAMPLE_OK);
    sample.ticks = 100;
    sample.seconds = mean / 1e3;
    sample.worst_tick_s = worst / 1e3;
    sample.lost_s = lost / 1e3 / sample.ticks;
    point_add_sample(pool, sweep, &sweep->points[sweep->point_count - 1], &sample);
}

static Verdict gate_on(Pool *pool, double first_worst, double second_worst, double lost) {
    Run run = run_by_tick(pool, RUN_GATE);
    run.plan.budget.worst_tick_s = 0.020;
    add(pool, &run, 1000, 5, first_worst, lost);
    add(pool, &run, 1000, 5.1, second_worst, lost);
    const Gate *gate = summarise(pool, &run)->gate;
    assert_true(gate->claims[0].verdict == VERDICT_UNDER && text_equal(gate->claims[1].name, "worst_tick"));
    return gate->verdict;
}

TEST(a_worst_tick_is_over_only_if_it_repeats_and_no_loss_explains_it) {
    assert_int_equal(gate_on(pool, 19, 20, 0), VERDICT_UNDER);
    assert_int_equal(gate_on(pool, 30, 31, 0), VERDICT_OVER);
    assert_int_equal(gate_on(pool, 30, 19, 0), VERDICT_VARIANCE);
    assert_int_equal(gate_on(pool, 30, 31, 9), VERDICT_OVER);
    assert_int_equal(gate_on(pool, 30, 31, 11), VERDICT_INCONCLUSIVE);
}

static const char *ceiling_with(Pool *pool, double worst_over_mean, double lost, double worst_tick_s) {
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = run_by_tick(pool, RUN_SWEEP);
    run->plan.budget.worst_tick_s = worst_tick_s;
    for (int n = 1000; n <= 16000; n *= 2)
        add(pool, run, n, n * 0.003, n * 0.003 * worst_over_mean, lost);
    return phrase_ceiling(pool, run, summarise(pool, run)->sweeps).text;
}

TEST(a_ceiling_says_where_frames_are_dropped) {
    assert_contains(ceiling_with(pool, 3, 0, NAN),
                    "At n = 4,000 the worst tick takes 36 ms, over 16 ms: a dropped "
                    "frame. Every tick fits up to n = 1,000");
    assert_contains(ceiling_with(pool, 3, 30, NAN), "or time lost");
    assert_contains(ceiling_with(pool, 1.25, 0, NAN), "There, by interpolation, the worst tick takes 20 ms");
    assert_null(strstr(ceiling_with(pool, 1.05, 0, NAN), "dropped"));
    assert_null(strstr(ceiling_with(pool, 3, 0, 0.050), "dropped"));
}

static const char *systems_with(Pool *pool, double whole_s) {
    Run run = run_blank(RUN_SWEEP);
    Sweep *sweep = run_add_sweep(pool, &run, "a", SWEEP_CURVE);
    Sample sample = sample_blank(SAMPLE_OK);
    sample.seconds = whole_s;
    values_set(pool, &sample.systems, (Value){.name = "pair", .number = 1});
    sample_add_other(pool, &sample);
    point_add_sample(pool, sweep, sweep_add_point(pool, sweep, 10), &sample);
    const SweepSummary *summary = summarise(pool, &run)->sweeps;
    return pool_format(pool, "%s of %zu", summary->binding_system->name, summary->system_count);
}

TEST(the_rest_is_a_system) {
    assert_string_equal(systems_with(pool, 3), "(other) of 2");
    assert_string_equal(systems_with(pool, 1.5), "pair of 2");
    assert_string_equal(systems_with(pool, 1.0001), "pair of 1");
    assert_string_equal(systems_with(pool, 0.5), "pair of 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worst_tick_is_over_only_if_it_repeats_and_no_loss_explains_it),
        cmocka_unit_test(a_ceiling_says_where_frames_are_dropped),
        cmocka_unit_test(the_rest_is_a_system),
    };
    return cmocka_run_group_tests_name("frames", tests, NULL, NULL);
}
