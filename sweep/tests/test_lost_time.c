/* What verdicts and reports make of lost time. */
#include "tests/unit.h"

#include "report/phrases/phrases.h"
#include "tests/support/made_runs.h"

/* A run of one second, judged by a timer. */
static Sample clocked(double timer_s, double process_lost_s) {
    Sample sample = sample_blank(SAMPLE_OK);
    sample.seconds = timer_s;
    sample.lost_s = process_lost_s * timer_s;
    sample.process_lost_s = process_lost_s;
    return sample;
}

static const Summary *summary_of(Pool *pool, Run *run, Sample sample) {
    Sweep *sweep = run->results.sweeps;
    point_add_sample(pool, sweep, sweep_add_point(pool, sweep, 100), &sample);
    return summarise(pool, run);
}

static const Gate *gate_on(Pool *pool, double budget_s, Sample sample) {
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = made_run(pool, RUN_GATE, budget_s, SWEEP_GATE);
    return summary_of(pool, run, sample)->gate;
}

TEST(under_clock_over_must_hold_wherever_the_loss_fell) {
    assert_int_equal(gate_on(pool, 0.125, clocked(0.3, 0.2))->verdict, VERDICT_INCONCLUSIVE);
    assert_near(gate_on(pool, 0.125, clocked(0.3, 0.2))->claims->cost->low, 0.1, 1e-12);
    assert_int_equal(gate_on(pool, 0.125, clocked(0.3, 0.1))->verdict, VERDICT_OVER);
}

/* Of five runs of a 200 ms solve, that many also lost 100 ms outside it. */
static Verdict with_loss_outside(Pool *pool, size_t count) {
    Run run = made_run(pool, RUN_GATE, 0.125, SWEEP_GATE);
    Point *point = sweep_add_point(pool, run.results.sweeps, 100);
    for (size_t i = 5; i-- > 0;) {
        const Sample sample = clocked(0.2, i < count ? 0.1 : 0);
        point_add_sample(pool, run.results.sweeps, point, &sample);
    }
    return summarise(pool, &run)->gate->verdict;
}

TEST(over_takes_a_lower_bound_that_is_over_in_every_sample) {
    assert_int_equal(with_loss_outside(pool, 0), VERDICT_OVER);
    assert_int_equal(with_loss_outside(pool, 1), VERDICT_INCONCLUSIVE);
}

static Verdict system_verdict(Pool *pool, double lost_s, const char *cpu_timer) {
    Run run = made_run(pool, RUN_GATE, NAN, SWEEP_GATE);
    values_set(pool, &run.plan.budget.systems, (Value){.name = "solve", .number = 0.125});
    names_add(pool, &run.plan.cpu_timers, cpu_timer);
    Sample sample = sample_blank(SAMPLE_OK);
    sample.seconds = 1.2;
    sample.lost_s = lost_s;
    values_set(pool, &sample.systems, (Value){.name = "solve", .number = 0.3});
    return summary_of(pool, &run, sample)->gate->verdict;
}

TEST(so_must_a_systems_unless_its_timer_is_cpu_time) {
    assert_int_equal(system_verdict(pool, 0.2, "other"), VERDICT_INCONCLUSIVE);
    assert_int_equal(system_verdict(pool, 0.1, "other"), VERDICT_OVER);
    assert_int_equal(system_verdict(pool, 0.9, "solve"), VERDICT_OVER);
}

TEST(a_clock_that_is_cpu_time_loses_nothing) {
    Sample sample = clocked(0.1, 0.2);
    assert_int_equal(gate_on(pool, 0.08, sample)->verdict, VERDICT_INCONCLUSIVE);
    sample.lost_s = 0;
    assert_int_equal(gate_on(pool, 0.08, sample)->verdict, VERDICT_OVER);
}

/* A linear solve, and a quadratic term that is either its own or lost time. */
static Verdict growth_verdict(Pool *pool, bool is_lost) {
    Run run = made_run(pool, RUN_GATE, NAN, SWEEP_GROWTH);
    run.plan.budget.max_exponent = 1.3;
    for (int n = 1; n <= 64; n *= 2) {
        Point *point = sweep_add_point(pool, run.results.sweeps, n);
        const Sample sample = clocked(1e-5 * n + 2e-5 * n * n, is_lost ? 2e-5 * n * n : 1e-6);
        for (size_t i = 0; i < 5; i++)
            point_add_sample(pool, run.results.sweeps, point, &sample);
    }
    return summarise(pool, &run)->gate->verdict;
}

TEST(growth_that_lost_time_can_explain_is_not_over) {
    assert_int_equal(growth_verdict(pool, true), VERDICT_INCONCLUSIVE);
    assert_int_equal(growth_verdict(pool, false), VERDICT_OVER);
}

static bool has_caveat(Pool *pool, RunKind kind, double lost_s, const char *words) {
    Run run = made_run(pool, kind, NAN, SWEEP_CURVE);
    const Phrases caveats = phrase_caveats(pool, &run, summary_of(pool, &run, clocked(0.3, lost_s))->sweeps);
    bool has = false;
    for (size_t i = 0; i < caveats.count; i++)
        has |= strstr(caveats.items[i].text, words) != NULL;
    return has;
}

TEST(a_minimum_that_lost_time_is_marked) {
    assert_true(has_caveat(pool, RUN_SWEEP, 1.0 / 3, "even the fastest sample lost time"));
    assert_false(has_caveat(pool, RUN_SWEEP, 0.01, "lost time"));
}

TEST(an_unknown_loss_excuses_nothing_and_is_said_to_be_unknown) {
    assert_true(has_caveat(pool, RUN_SWEEP, NAN, "lost time is unknown"));
    assert_false(has_caveat(pool, RUN_IMPORTED, NAN, "lost time"));
    assert_contains(phrase_gate(pool, gate_on(pool, 0.1, clocked(0.3, NAN))), "gate over");
    assert_contains(phrase_gate(pool, gate_on(pool, 0.1, clocked(0.3, NAN))), "lost time is unknown");
    assert_null(strstr(phrase_gate(pool, gate_on(pool, 0.1, clocked(0.3, 0))), "unknown"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_clock_over_must_hold_wherever_the_loss_fell),
        cmocka_unit_test(over_takes_a_lower_bound_that_is_over_in_every_sample),
        cmocka_unit_test(so_must_a_systems_unless_its_timer_is_cpu_time),
        cmocka_unit_test(a_clock_that_is_cpu_time_loses_nothing),
        cmocka_unit_test(growth_that_lost_time_can_explain_is_not_over),
        cmocka_unit_test(a_minimum_that_lost_time_is_marked),
        cmocka_unit_test(an_unknown_loss_excuses_nothing_and_is_said_to_be_unknown),
    };
    return cmocka_run_group_tests_name("lost time", tests, NULL, NULL);
}
