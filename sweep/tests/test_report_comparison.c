#include "tests/unit.h"

#include "report/chart/chart.h"
#include "tests/support/exhibits.h"
#include "tests/support/made_runs.h"

#include <jansson.h>

typedef void ComparisonReport(FILE *out, const Comparison *comparison);

static ComparisonReport *const reports[] = {report_comparison_terminal, report_comparison_markdown,
                                            report_comparison_json};

static Comparison *compared(Pool *pool, Run *a, Run *b) {
    a->provenance.turns.id = b->provenance.turns.id = "together";
    Comparison *comparison = compare_runs(pool, summarise(pool, a), summarise(pool, b), NAN);
    comparison->labels[0] = "before";
    comparison->labels[1] = "after";
    return comparison;
}

static const char *shown(Pool *pool, ComparisonReport *report, const Comparison *comparison) {
    Transcript transcript;
    report(transcript_open(&transcript), comparison);
    return exhibit_unwrapped(pool, transcript_close(pool, &transcript));
}

static Run *one_sweep(Pool *pool, double held_foragers) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    exhibit_add_foraging(pool, run, "main", SWEEP_CURVE, held_foragers);
    return run;
}

TEST(a_run_against_itself_shows_no_difference_and_no_warning) {
    const Comparison *comparison = compared(pool, one_sweep(pool, NAN), one_sweep(pool, NAN));
    const char *text = shown(pool, report_comparison_terminal_full, comparison);
    assert_contains(text, "No difference between A and B is shown");
    assert_contains(text, "10,000 next_event 99 us 99 us 1.00");
    assert_contains(text, "; change 0.00");
    assert_contains(text, "ceiling, B / A 1.00");
    assert_null(strstr(text, "warning"));
}

TEST(other_machines_axes_and_hashes_are_said_in_every_format) {
    Run *b = one_sweep(pool, 4000);
    b->provenance.machine.cpu_model = "Other CPU";
    b->results.sweeps[0].points[0].hash = "beef";
    const Comparison *comparison = compared(pool, one_sweep(pool, NAN), b);
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        const char *text = shown(pool, reports[i], comparison);
        assert_contains(text, "the machines differ (A: Example CPU; B: Other CPU)");
        assert_contains(text, "the axes differ in 'main': A and B have other values of foragers");
        assert_contains(text, "the state hashes differ");
        assert_contains(text, "'B: main' is on a wrong axis: foragers is held at 4,000");
    }
    const Charts charts = charts_of_comparison(pool, comparison, NULL);
    assert_string_equal(charts.items[0].name, "compare");
    assert_contains(charts.items[0].captions.items[1].text, "wrong axis");
}

TEST(json_has_the_ratio_of_each_point_and_system) {
    const Comparison *comparison = compared(pool, one_sweep(pool, 4000), one_sweep(pool, 8000));
    json_t *root = json_loads(shown(pool, report_comparison_json, comparison), JSON_REJECT_DUPLICATES, NULL);
    const char *change = NULL;
    const char *label = NULL;
    double ratio = 0;
    assert_int_equal(json_unpack(root, "{s:s, s:{s:s}, s:[{s:[{s:[{}, {s:{s:F}}]}]}]}", "change", &change,
                                 "b", "label", &label, "sweeps", "points", "systems", "ratio", "value",
                                 &ratio),
                     0);
    assert_string_equal(change, "slower");
    assert_string_equal(label, "after");
    assert_near(ratio, 2, 1e-9);
    json_decref(root);
}

TEST(too_few_samples_are_not_taken_for_sameness) {
    const Comparison *comparison =
        compared(pool, exhibit_gate(pool, SAMPLE_OK, 0.01, 0), exhibit_gate(pool, SAMPLE_OK, 0.011, 0));
    const char *text = shown(pool, report_comparison_terminal, comparison);
    assert_contains(text, "Cannot tell whether A and B differ");
    assert_contains(text, "too few or too noisy");
    assert_null(strstr(text, "No difference"));
}

TEST(runs_with_nothing_in_common_are_not_called_alike) {
    Run *b = exhibit_blank(pool, RUN_SWEEP);
    exhibit_add_point(pool, run_add_sweep(pool, b, "other", SWEEP_CURVE), 7, SAMPLE_OK, 1);
    const char *text = shown(pool, report_comparison_terminal, compared(pool, exhibit_foraging(pool), b));
    assert_contains(text, "no point in common");
    assert_contains(text, "B lacks the sweep 'both' and the sweep 'targets-only'");
    assert_null(strstr(text, "No difference"));
}

/* Ten samples a point: `below_s` at n = 1000 and 2000 in turn, and then the last point's at 4000. */
static Run *ending_in(Pool *pool, const double *below_s, SampleStatus status, double seconds) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    run->plan.budget.limits[METRIC_TIME] = NAN;
    Sweep *sweep = run_add_sweep(pool, run, "main", SWEEP_CURVE);
    for (int size = 0; size < 3; size++) {
        Point *point = sweep_add_point(pool, sweep, ldexp(1000, size));
        for (int i = 0; i < 10; i++)
            made_sample(pool, sweep, point, size < 2 ? SAMPLE_OK : status,
                        size < 2 ? below_s[i % 2] : seconds, 0);
    }
    return run;
}

/* A's and B's smaller points have the same samples, in the other order. */
static const char *against_40_ms(Pool *pool, SampleStatus status, double seconds) {
    return shown(pool, report_comparison_terminal,
                 compared(pool, ending_in(pool, (double[]){0.02, 0.03}, SAMPLE_OK, 0.04),
                          ending_in(pool, (double[]){0.03, 0.02}, status, seconds)));
}

TEST(a_side_that_stops_finishing_leads_the_verdict) {
    const char *text = against_40_ms(pool, SAMPLE_TIMEOUT, 60);
    assert_contains(text, "B is slower than A at n = 4,000: > 60 s against 40 ms. Where both finish,");
    assert_contains(text, "4,000 40 ms > 60 s");
    text = against_40_ms(pool, SAMPLE_FAILED, 0.001);
    assert_contains(text, "B fails at n = 4,000, where A takes 40 ms.");
    assert_contains(text, "4,000 40 ms - - - failed");
    assert_null(strstr(text, "No difference"));
}

TEST(a_change_that_only_one_point_shows_is_put_down_to_it) {
    assert_contains(against_40_ms(pool, SAMPLE_OK, 0.036),
                    "B is faster than A at n = 4,000, where B's time over A's is 0.90");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_against_itself_shows_no_difference_and_no_warning),
        cmocka_unit_test(other_machines_axes_and_hashes_are_said_in_every_format),
        cmocka_unit_test(json_has_the_ratio_of_each_point_and_system),
        cmocka_unit_test(too_few_samples_are_not_taken_for_sameness),
        cmocka_unit_test(runs_with_nothing_in_common_are_not_called_alike),
        cmocka_unit_test(a_side_that_stops_finishing_leads_the_verdict),
        cmocka_unit_test(a_change_that_only_one_point_shows_is_put_down_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
