#include "tests/unit.h"

#include "report/suite.h"
#include "tests/support/exhibits.h"

typedef void RuledReport(FILE *out, const Suite *suite);

static void annotations(FILE *out, const Suite *suite) {
    report_github_annotations(out, suite, NULL);
}

static const GateRules plain = {0};
static const GateRules strict = {.is_strict = true};
static const GateRules flipped = {.is_flipped = true};

static const char *ruled(Pool *pool, RuledReport *report, const Run *run, GateRules rules) {
    Transcript transcript;
    report(transcript_open(&transcript), suite_of_one(pool, summarise(pool, run), rules));
    return transcript_close(pool, &transcript);
}

/* Tests, failures, errors and skips: as the suite states them, and as its elements have them. */
static void assert_junit(Pool *pool, const Run *run, GateRules rules, const char *counts) {
    const char *xml = ruled(pool, report_junit, run, rules);
    assert_string_equal(
        exhibit_xpath(pool, xml,
                      "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, //@skipped)"),
        counts);
    assert_string_equal(
        exhibit_xpath(pool, xml,
                      "concat(count(//testcase), count(//failure), count(//error), count(//skipped))"),
        counts);
}

TEST(flipping_swaps_0_and_1_and_leaves_3) {
    static const struct {
        Verdict verdict;
        const char *statuses; /* plain, strict, flipped, and both */
    } cases[] = {{VERDICT_UNDER, "0011"}, {VERDICT_VARIANCE, "0011"}, {VERDICT_INCONCLUSIVE, "0110"},
                 {VERDICT_OVER, "1100"},  {VERDICT_FAILED, "3333"},   {VERDICT_SKIPPED, "3333"},
                 {VERDICT_NONE, "3333"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (int rules = 0; rules < 4; rules++)
            assert_int_equal(outcome_status(cases[i].verdict, (GateRules){rules % 2 == 1, rules >= 2}),
                             cases[i].statuses[rules] - '0');
}

TEST(the_line_gives_the_reason_and_the_binding_system) {
    assert_string_equal(exhibit_report(pool, exhibit_gate_lines, exhibit_gate(pool, SAMPLE_OK, 0.19, 0)),
                        "gate over at n = 1,000,000\n"
                        "  time  over   190 ms, limit 33.3 ms\n"
                        "time: even the minimum of 1 sample, 190 ms, is 570% of the budget of 33.3 ms\n"
                        "binding system: next_event\n");
    assert_contains(exhibit_report(pool, exhibit_gate_lines, exhibit_gate(pool, SAMPLE_TIMEOUT, 2, 0)),
                    "stopped unfinished, at > 2 s");
    const char *line = exhibit_report(pool, exhibit_gate_lines, exhibit_gate(pool, SAMPLE_FAILED, 0.01, 0));
    assert_contains(
        line, "gate failed at n = 1,000,000\n  time  failed no figure, limit 33.3 ms\ntime: exited with 1");
}

TEST(inconclusive_gives_its_reason_and_is_not_called_a_pass) {
    const char *line = exhibit_report(pool, exhibit_gate_lines, exhibit_gate(pool, SAMPLE_OK, 0.05, 0.03));
    assert_contains(line, "gate inconclusive");
    assert_contains(line, "lost to other work (50 ms measured, at least 20 ms without the loss)");
    assert_null(strstr(line, "pass"));
}

TEST(the_line_names_the_claim_that_failed_and_not_those_that_held) {
    Run *run = exhibit_gate(pool, SAMPLE_OK, 0.01, 0);
    run->plan.budget.limits[METRIC_MEMORY] = 1e7;
    const char *line = exhibit_report(pool, exhibit_gate_lines, run);
    assert_contains(line, "memory: the peak, 50 MB, is over the budget of 10 MB");
    assert_null(strstr(line, "time:"));
    assert_contains(exhibit_report(pool, report_markdown, run), "- time: under: the minimum, 10 ms");
}

TEST(an_exponent_is_over_only_when_its_whole_interval_is) {
    Run *run = exhibit_gate(pool, SAMPLE_OK, 0.01, 0);
    exhibit_add_foraging(pool, run, "growth", SWEEP_GROWTH, NAN);
    run->plan.budget.max_exponent = 1.2;
    assert_contains(exhibit_report(pool, exhibit_gate_lines, run), "is wholly above the limit of 1.2");
    run->plan.budget.max_exponent = 3;
    assert_contains(exhibit_report(pool, report_markdown, run), "is within the limit of 3");
    run->plan.budget.max_exponent = summarise(pool, run)->gate->claims[1].measured.low;
    assert_contains(exhibit_report(pool, exhibit_gate_lines, run), "To decide, use range = ");
}

TEST(junit_keeps_failure_error_and_skip_apart) {
    assert_junit(pool, exhibit_gate(pool, SAMPLE_OK, 0.01, 0), plain, "1000");
    assert_junit(pool, exhibit_gate(pool, SAMPLE_OK, 0.19, 0), plain, "1100");
    assert_junit(pool, exhibit_gate(pool, SAMPLE_FAILED, 0.01, 0), plain, "1010");
    assert_junit(pool, exhibit_gate(pool, SAMPLE_OK, 0.05, 0.03), plain, "1001");
    assert_junit(pool, exhibit_gate(pool, SAMPLE_OK, 0.05, 0.03), strict, "1100");
}

TEST(flipped_junit_agrees_with_the_exit_status) {
    Run *one_of_two_over = exhibit_gate(pool, SAMPLE_OK, 0.01, 0);
    one_of_two_over->plan.budget.limits[METRIC_MEMORY] = 1e7;
    assert_junit(pool, one_of_two_over, plain, "2100");
    assert_junit(pool, one_of_two_over, flipped, "1000");
    assert_junit(pool, exhibit_gate(pool, SAMPLE_OK, 0.01, 0), flipped, "1100");
    assert_junit(pool, exhibit_gate(pool, SAMPLE_FAILED, 0.01, 0), flipped, "1010");
}

TEST(junit_holds_users_text_as_text) {
    Run *run = exhibit_gate(pool, SAMPLE_FAILED, 0.01, 0);
    run->plan.title = AWKWARD_NAME;
    run->results.sweeps[0].points[0].detail = BROKEN_NAME "<oops>";
    const char *xml = ruled(pool, report_junit, run, plain);
    assert_string_equal(exhibit_xpath(pool, xml, "string(//testsuite/@name)"), AWKWARD_NAME);
    assert_string_equal(exhibit_xpath(pool, xml, "string(//error)"), "esc?[31m?\nline<oops>");
}

TEST(an_annotation_is_one_escaped_line_at_the_level_of_its_outcome) {
    assert_contains(ruled(pool, annotations, exhibit_gate(pool, SAMPLE_OK, 0.01, 0), plain),
                    "::notice title=simsweep time::gate under");
    assert_contains(ruled(pool, annotations, exhibit_gate(pool, SAMPLE_OK, 0.05, 0.03), plain),
                    "::warning title=simsweep time::gate inconclusive");
    Run *run = exhibit_gate(pool, SAMPLE_OK, 0.01, 0);
    run->plan.budget.limits[METRIC_TIME] = NAN;
    values_set(pool, &run->plan.budget.systems, (Value){.name = "a,b::c%\nd", .number = 1});
    const char *text = ruled(pool, annotations, run, plain);
    assert_contains(text, "::error title=simsweep system.a%2Cb%3A%3Ac%25 d::gate failed");
    assert_contains(text, "named 'a,b::c%25 d'");
    assert_string_equal(strchr(text, '\n'), "\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flipping_swaps_0_and_1_and_leaves_3),
        cmocka_unit_test(the_line_gives_the_reason_and_the_binding_system),
        cmocka_unit_test(inconclusive_gives_its_reason_and_is_not_called_a_pass),
        cmocka_unit_test(the_line_names_the_claim_that_failed_and_not_those_that_held),
        cmocka_unit_test(an_exponent_is_over_only_when_its_whole_interval_is),
        cmocka_unit_test(junit_keeps_failure_error_and_skip_apart),
        cmocka_unit_test(flipped_junit_agrees_with_the_exit_status),
        cmocka_unit_test(junit_holds_users_text_as_text),
        cmocka_unit_test(an_annotation_is_one_escaped_line_at_the_level_of_its_outcome),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
