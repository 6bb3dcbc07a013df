/* A sample bounds its unimpeded time from both sides, and every verdict goes by those bounds. */
#include "tests/unit.h"

#include "base/random.h"
#include "report/phrases/phrases.h"
#include "report/suite.h"
#include "tests/support/exhibits.h"
#include "tests/support/made_runs.h"
#include "tests/support/scripted.h"

#define TARGET "[target]\ncommand = sim {n}\n[budget]\ntime = 100ms\n"

/* A job of `cost_s` at n = 1,000, which a busy machine holds up for as long again. */
typedef struct {
    double cost_s;
    double sure_share; /* of that loss */
} Load;

static Sample under_load(Scripted *scripted, const Point *point) {
    const Load *load = scripted->context;
    const double cost_s = load->cost_s * point->n / 1000;
    Sample sample = scripted_sample(2 * cost_s, cost_s);
    sample.surely_lost_s = load->sure_share * cost_s;
    return sample;
}

static const Summary *measured(Pool *pool, const char *config, RunKind kind, Load load, size_t *calls) {
    Scripted *scripted = scripted_open(pool, config, kind, under_load);
    assert_non_null(scripted);
    scripted->context = &load;
    const Summary *summary = scripted_measure(scripted);
    scripted->context = NULL;
    *calls = scripted->calls;
    return summary;
}

TEST(a_gate_stops_at_three_upper_bounds_within_budget) {
    const struct {
        Load load;
        Verdict verdict;
    } cases[] = {{{0.04, 0}, VERDICT_UNDER},          {{0.08, 1}, VERDICT_VARIANCE},
                 {{0.08, 0.8}, VERDICT_VARIANCE},     {{0.08, 0.7}, VERDICT_INCONCLUSIVE},
                 {{0.08, NAN}, VERDICT_INCONCLUSIVE}, {{0.101, 1}, VERDICT_OVER},
                 {{0.101, 0}, VERDICT_OVER}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t calls;
        const Gate *gate = measured(pool, TARGET "at = 1k\n", RUN_GATE, cases[i].load, &calls)->gate;
        assert_int_equal(gate->verdict, cases[i].verdict);
        assert_int_equal(gate->claims->passes_by_bound, cases[i].verdict == VERDICT_VARIANCE);
        assert_int_equal(calls == 3, verdict_is_within(cases[i].verdict));
        assert_near(gate->min_s, 2 * cases[i].load.cost_s, 0);
    }
}

static void strict_junit(FILE *out, const Summary *summary) {
    report_junit(out, &(Suite){&(Model){.summary = summary}, 1, .rules.is_strict = true});
}

TEST(every_report_says_that_a_pass_rests_on_the_bound_and_keeps_the_minimum) {
    size_t calls;
    const Run *busy = measured(pool, TARGET "at = 1k\n", RUN_GATE, (Load){0.08, 0.9}, &calls)->run;
    const Run *quick = measured(pool, TARGET "at = 1k\n", RUN_GATE, (Load){0.04, 0.9}, &calls)->run;
    Report *const reports[] = {exhibit_gate_lines, report_terminal, report_markdown,
                               report_html,        report_json,     strict_junit};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        assert_contains(
            exhibit_unwrapped(pool, exhibit_report(pool, reports[i], busy)),
            "the wall-clock minimum, 160 ms, is over the budget of 100 ms, but it is at most 88 ms");
        assert_null(strstr(exhibit_report(pool, reports[i], quick), "at most"));
    }
    assert_contains(exhibit_report(pool, strict_junit, busy), "failures=\"0\"");
    assert_contains(exhibit_report(pool, report_json, busy), "\"passes_by_bound\": true");
    assert_contains(exhibit_report(pool, report_json, busy), "\"unimpeded_high_s\": 0.088");
    assert_null(strstr(exhibit_report(pool, report_json, quick), "\"passes_by_bound\": true"));
}

TEST(a_run_and_a_search_find_the_ceiling_of_a_quiet_machine) {
    const char *config = TARGET "at = 1k\n[sweep a]\nn = 125..4000\npoints = 6\n";
    const RunKind kinds[] = {RUN_SWEEP, RUN_CEILING};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t calls;
        const Summary *sure = measured(pool, config, kinds[i], (Load){0.08, 1}, &calls);
        assert_near(sure->sweeps->ceiling.n.value, 1250, 0.03 * 1250);
        assert_true(verdict_is_within(sure->verdict));
        const Summary *unsure = measured(pool, config, kinds[i], (Load){0.08, 0}, &calls);
        assert_true(unsure->sweeps->ceiling.last_within_n <= 625);
        assert_int_equal(unsure->verdict, VERDICT_INCONCLUSIVE);
    }
    size_t calls;
    const char *headline =
        phrase_headline(pool, measured(pool, config, RUN_SWEEP, (Load){0.08, 1}, &calls)).text;
    assert_contains(headline, "Within budget, since it is at most 80 ms without");
    assert_contains(headline, "takes 160 ms (measured");
}

TEST(a_prediction_is_over_only_if_the_lower_bounds_lead_there_too) {
    const char *config = TARGET "at = 1k\n[sweep a]\nn = 16..512\npoints = 6\n";
    size_t calls;
    assert_int_equal(measured(pool, config, RUN_SWEEP, (Load){0.08, 1}, &calls)->verdict, VERDICT_UNDER);
    assert_int_equal(measured(pool, config, RUN_SWEEP, (Load){0.08, 0}, &calls)->verdict,
                     VERDICT_INCONCLUSIVE);
    assert_int_equal(measured(pool, config, RUN_SWEEP, (Load){0.15, 1}, &calls)->verdict, VERDICT_OVER);
}

/* Ten ticks of 100 ms, each of which surely lost 40 ms and perhaps 50. */
static Cost cost_in_lossy_ticks(Pool *pool, Part part, double part_s) {
    Sweep *sweep = made_run(pool, RUN_GATE, NAN, SWEEP_GATE).results.sweeps;
    Sample sample = scripted_sample(0.1, 0.05);
    sample.surely_lost_s = 0.04;
    sample.ticks = 10;
    sample.worst_tick_s = part_s;
    values_set(pool, &sample.systems, (Value){.name = "solve", .number = part_s});
    Point *point = sweep_add_point(pool, sweep, 1);
    point_add_sample(pool, sweep, point, &sample);
    return point_cost(point, part);
}

TEST(a_part_may_have_borne_all_of_the_loss_and_surely_bore_what_the_rest_cannot_hold) {
    const Part cpu_timer = {PART_SYSTEM, 0, .is_cpu_time = true};
    const struct {
        Part part;
        double measured, low, high;
    } cases[] = {{THE_SYSTEM(0), 0.03, 0, 0.03},    {THE_SYSTEM(0), 0.06, 0.01, 0.06},
                 {THE_SYSTEM(0), 0.09, 0.04, 0.06}, {THE_SYSTEM(0), 0.3, 0.25, 0.3},
                 {cpu_timer, 0.09, 0.09, 0.09},     {THE_WORST_TICK, 0.2, 0.05, 0.2},
                 {THE_WORST_TICK, 0.9, 0.4, 0.6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Cost cost = cost_in_lossy_ticks(pool, cases[i].part, cases[i].measured);
        assert_near(cost.value, cases[i].measured, 0);
        assert_near(cost.low, cases[i].low, 1e-12);
        assert_near(cost.high, cases[i].high, 1e-12);
    }
}

TEST(no_verdict_contradicts_the_true_cost) {
    Random random = {7};
    size_t seen[VERDICT_COUNT] = {0};
    for (int round = 0; round < 1000; round++) {
        Run run = made_run(pool, RUN_GATE, 1, SWEEP_GATE);
        Point *point = sweep_add_point(pool, run.results.sweeps, 1);
        const double true_s = random_between(&random, 0.5, 1.5);
        for (int i = 0; i <= round % 4; i++) {
            const double lost_s = random_between(&random, 0, 0.5);
            Sample sample = scripted_sample(true_s + lost_s, lost_s * random_between(&random, 1, 1.5));
            sample.surely_lost_s = lost_s * random_between(&random, 0, 1);
            point_add_sample(pool, run.results.sweeps, point, &sample);
        }
        const Verdict verdict = summarise(pool, &run)->verdict;
        assert_false(true_s <= 1 ? verdict == VERDICT_OVER : verdict_is_within(verdict));
        seen[verdict]++;
    }
    for (Verdict verdict = VERDICT_UNDER; verdict <= VERDICT_OVER; verdict++)
        assert_true(seen[verdict] > 50);
}

TEST(a_tie_is_within_the_limit_and_an_unknown_bound_settles_nothing) {
    assert_int_equal(estimate_judge((Estimate){1, 1, 1}, 1), VERDICT_UNDER);
    assert_int_equal(estimate_judge((Estimate){2, 1, 3}, 1), VERDICT_INCONCLUSIVE);
    assert_int_equal(estimate_judge((Estimate){2, 1.001, NAN}, 1), VERDICT_OVER);
    assert_int_equal(estimate_judge((Estimate){0.5, NAN, NAN}, 1), VERDICT_INCONCLUSIVE);
    assert_int_equal(estimate_judge((Estimate){1, 1, 1}, NAN), VERDICT_NONE);
    assert_int_equal(estimate_judge_at_least((Estimate){0.8, 0.7, 0.9}, 0.7), VERDICT_UNDER);
    assert_int_equal(estimate_judge_at_least((Estimate){0.6, 0.5, 0.7}, 0.7), VERDICT_INCONCLUSIVE);
    assert_int_equal(estimate_judge_at_least((Estimate){0.6, 0.5, 0.69}, 0.7), VERDICT_OVER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gate_stops_at_three_upper_bounds_within_budget),
        cmocka_unit_test(every_report_says_that_a_pass_rests_on_the_bound_and_keeps_the_minimum),
        cmocka_unit_test(a_run_and_a_search_find_the_ceiling_of_a_quiet_machine),
        cmocka_unit_test(a_prediction_is_over_only_if_the_lower_bounds_lead_there_too),
        cmocka_unit_test(a_part_may_have_borne_all_of_the_loss_and_surely_bore_what_the_rest_cannot_hold),
        cmocka_unit_test(no_verdict_contradicts_the_true_cost),
        cmocka_unit_test(a_tie_is_within_the_limit_and_an_unknown_bound_settles_nothing),
    };
    return cmocka_run_group_tests_name("bounds", tests, NULL, NULL);
}
