#include "tests/unit.h"

#include "report/chart.h"
#include "tests/support/exhibits.h"

#include <jansson.h>

typedef void ComparisonReport(FILE *out, const Comparison *comparison);

static ComparisonReport *const reports[] = {report_comparison_terminal, report_comparison_markdown,
                                            report_comparison_json};

static Comparison *compared(Pool *pool, const Run *a, const Run *b) {
    Comparison *comparison = compare_runs(pool, summarise(pool, a), summarise(pool, b), true);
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
    const char *text = shown(pool, report_comparison_terminal, comparison);
    assert_contains(text, "No difference between A and B is shown");
    assert_contains(text, "10,000 next_event 99 us 99 us 1.00");
    assert_contains(text, "change in exponent 0.00");
    assert_contains(text, "ceiling, B / A 1.00");
    assert_null(strstr(text, "warning"));
}

TEST(other_machines_axes_and_hashes_are_said_in_every_format) {
    Run *b = one_sweep(pool, 4000);
    b->machine.cpu_model = "Other CPU";
    b->sweeps[0].points[0].hash = "beef";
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
    assert_contains(charts.items[0].captions.items[4].text, "wrong axis");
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
    assert_contains(shown(pool, report_comparison_terminal, comparison), "too few or too noisy");
}

TEST(runs_with_nothing_in_common_are_not_called_alike) {
    Run *b = exhibit_blank(pool, RUN_SWEEP);
    exhibit_add_point(pool, run_add_sweep(pool, b, "other", SWEEP_CURVE), 7, SAMPLE_OK, 1);
    const char *text = shown(pool, report_comparison_terminal, compared(pool, exhibit_foraging(pool), b));
    assert_contains(text, "no point in common");
    assert_contains(text, "only in A, and so not compared: both and targets-only.");
    assert_null(strstr(text, "No difference"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_against_itself_shows_no_difference_and_no_warning),
        cmocka_unit_test(other_machines_axes_and_hashes_are_said_in_every_format),
        cmocka_unit_test(json_has_the_ratio_of_each_point_and_system),
        cmocka_unit_test(too_few_samples_are_not_taken_for_sameness),
        cmocka_unit_test(runs_with_nothing_in_common_are_not_called_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
