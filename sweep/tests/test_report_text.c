/* The terminal report, Markdown and the page. */
#include "tests/unit.h"

#include "report/text/prose.h"
#include "report/text/writer.h"
#include "tests/support/exhibits.h"
#include "tests/support/made_runs.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static Report *const documents[] = {report_terminal_full, report_markdown, report_html};

static const char *terminal_words(Pool *pool, const Run *run) {
    return exhibit_unwrapped(pool, exhibit_report(pool, report_terminal_full, run));
}

static Run *awkward_run(Pool *pool) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    run->plan.title = AWKWARD_NAME;
    exhibit_add_foraging(pool, run, BROKEN_NAME, SWEEP_CURVE, NAN);
    Sweep *sweep = exhibit_add_foraging(pool, run, AWKWARD_NAME, SWEEP_CURVE, 4000);
    exhibit_add_point(pool, sweep, 2e6, SAMPLE_FAILED, NAN);
    return run;
}

TEST(a_point_has_its_row_and_the_verdict_comes_last) {
    const char *text = terminal_words(pool, exhibit_foraging(pool));
    assert_contains(text, "n min mean of budget verdict slope worst tick memory density");
    assert_contains(text, "100,000 10.9 ms 11.3 ms 33% under 1.84 16.3 ms 7 MB 200");
    assert_contains(text, "samples a point 3");
    assert_contains(text, "n next_event motion 10,000 99 us 100 us");
    assert_contains(strstr(text, "Sweep: targets-only"), "Verdict ------- Over budget.");
    assert_contains(strstr(text, "Verdict"), "The binding system is next_event.");
}

TEST(many_systems_go_down_the_page_and_a_doubtful_fit_is_named) {
    Run *run = exhibit_foraging(pool);
    for (int i = 0; i < 6; i++)
        made_system_time(pool, run->results.sweeps, run->results.sweeps->points,
                         pool_format(pool, "more_%d", i), 1e-6);
    const Summary *summary = summarise(pool, run);
    summary->sweeps[0].systems[0].fit.quality = FIT_STILL_STEEPENING;
    Transcript transcript;
    report_terminal_full(transcript_open(&transcript), summary);
    const char *text = exhibit_unwrapped(pool, transcript_close(pool, &transcript));
    assert_contains(text, "min at n = 10,000 30,000 100,000 300,000 1,000,000 next_event 99 us 891 us");
    assert_contains(text, "motion 5.3% 1.00 0.93 to 1.04 still steepening 10 ns × n");
}

TEST(every_format_carries_the_axis_warning_and_only_for_a_wrong_axis) {
    Report *const reports[] = {report_terminal,  report_markdown,        report_html,
                               report_json,      report_warnings,        report_plan_terminal,
                               report_plan_json, report_github_benchmark};
    Run *run = exhibit_foraging(pool);
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        assert_contains(exhibit_unwrapped(pool, exhibit_report(pool, reports[i], run)),
                        "foragers is held at 4,000 but grows as n in production");
    run->results.sweep_count = 1;
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        assert_null(strstr(exhibit_report(pool, reports[i], run), "wrong axis"));
}

TEST(what_qualifies_a_run_is_said_in_every_document) {
    Run *run = exhibit_foraging(pool);
    run->results.is_complete = false;
    run->results.has_only_means = true;
    names_add(pool, &run->results.notes, "3 failed runs were left out.");
    run->plan.laws = &(ObservedLaw){"other", 0, 0.4, 1, 0.99, 0.03, 0.1, 1e4, 8e5, 200};
    run->plan.law_count = 1;
    exhibit_add_grid(pool, run, "map");
    for (size_t i = 0; i < COUNT_OF(documents); i++) {
        const char *text = exhibit_unwrapped(pool, exhibit_report(pool, documents[i], run));
        assert_contains(text, "this run is incomplete");
        assert_contains(text, "the file has only means");
        assert_contains(text, "3 failed runs were left out.");
        assert_contains(text, "0.4 × n (R^2 0.990");
        assert_contains(text, "1.56 s over");
        assert_contains(text, " × foragers");
    }
}

TEST(a_stopped_run_is_a_lower_bound_and_a_failed_one_has_no_time) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    Sweep *sweep = run_add_sweep(pool, run, "main", SWEEP_CURVE);
    exhibit_add_point(pool, sweep, 10, SAMPLE_FAILED, 0.001);
    exhibit_add_point(pool, sweep, 20, SAMPLE_TIMEOUT, 2);
    sweep_add_point(pool, sweep, 30);
    const char *text = terminal_words(pool, run);
    assert_contains(text, "10 - - failed 20 > 2 s > 6,000% over 30 - - skipped");
    assert_contains(text, "too few points");
    assert_contains(text, "ceiling unknown: n = 10 failed");
    assert_contains(exhibit_report(pool, report_warnings, run),
                    "'main' failed at n = 10, so that point has no time:\n    | exited with 1\n");
}

TEST(inconclusive_is_said_with_its_reason) {
    Run *run = exhibit_gate(pool, SAMPLE_OK, 0.05, 0.03);
    run->plan.kind = RUN_SWEEP;
    run->results.sweeps[0].kind = SWEEP_CURVE;
    const char *text = terminal_words(pool, run);
    assert_contains(text, "Inconclusive: the samples settle nothing.");
    assert_contains(text, "only by time lost to other work. Measure again on a quieter machine.");
}

TEST(runs_with_nothing_in_them_still_read) {
    Run run = run_blank(RUN_IMPORTED);
    for (int filled = 0; filled < 3; filled++) {
        for (size_t i = 0; i < COUNT_OF(documents); i++) {
            const char *text = exhibit_report(pool, documents[i], &run);
            assert_contains(text, "There is no budget");
            assert_null(strstr(text, "nan"));
            assert_null(strstr(text, "(null)"));
        }
        Sweep *sweep = run_add_sweep(pool, &run, "empty", SWEEP_CURVE);
        if (filled > 0)
            exhibit_add_point(pool, sweep, 1, SAMPLE_OK, 0);
    }
}

TEST(the_terminal_report_keeps_to_100_columns_and_has_no_escapes) {
    Run *run = awkward_run(pool);
    Sweep *sweep = exhibit_add_foraging(pool, run, pool_format(pool, "%0300d", 1), SWEEP_CURVE, NAN);
    for (int i = 0; i < 30; i++)
        made_system_time(pool, sweep, sweep->points, pool_format(pool, "system_number_%d", i), 1e-6);
    const char *text = exhibit_report(pool, report_terminal_full, run);
    assert_null(strchr(text, '\033'));
    assert_contains(text, AWKWARD_NAME);
    assert_contains(text, "this shows 24 of 32 systems");
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        assert_true(prose_width(pool_copy_n(pool, text, (size_t)(end - text)), prose_columns) <= 100);
}

TEST(colour_is_only_for_a_terminal_that_does_not_refuse_it) {
    const int leader = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(leader >= 0);
    FILE *terminal = fdopen(leader, "w");
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    assert_true(writer_for_terminal(pool, terminal).has_colour);
    assert_null(strchr(exhibit_report(pool, report_terminal, exhibit_foraging(pool)), '\033'));
    setenv("NO_COLOR", "1", 1);
    assert_false(writer_for_terminal(pool, terminal).has_colour);
    fclose(terminal);
}

TEST(a_long_table_is_thinned_but_keeps_the_crossing) {
    Run *run = exhibit_blank(pool, RUN_IMPORTED);
    run->plan.budget.limits[METRIC_TIME] = 0.12345;
    Sweep *sweep = run_add_sweep(pool, run, "long", SWEEP_CURVE);
    for (int n = 1; n <= 5000; n++)
        exhibit_add_point(pool, sweep, n, SAMPLE_OK, n * 1e-4);
    for (size_t i = 0; i < COUNT_OF(documents); i++) {
        const char *text = exhibit_report(pool, documents[i], run);
        assert_contains(text, "this shows 62 of 5,000 points");
        assert_contains(text, "1,234");
        assert_contains(text, "1,235");
        assert_true(strlen(text) < 100000);
    }
}

TEST(markdown_escapes_users_text) {
    const char *text = exhibit_report(pool, report_markdown, awkward_run(pool));
    assert_contains(text, "| a,\"b\" \\`id\\` \\<b\\>@x\\_{y} 5%: \\\\n\\|\\]\\]\\>\\&é |");
    assert_contains(text, "| next_event |");
    assert_contains(text, "````\nexited with 1\n``` <oops> 100%\n````\n");
    assert_contains(strstr(text, "## Verdict"), "## Sweep");
}

TEST(the_page_holds_users_text_as_text_and_fetches_nothing) {
    const char *page = exhibit_report(pool, report_html, awkward_run(pool));
    const char *body =
        pool_copy_n(pool, strstr(page, "<body>"), (size_t)(strstr(page, "</html>") - strstr(page, "<body>")));
    assert_string_equal(exhibit_xpath(pool, body, "string(//h1)"), AWKWARD_NAME);
    assert_string_equal(exhibit_xpath(pool, body, "string(//h2[1])"), "Verdict");
    assert_string_equal(exhibit_xpath(pool, body, "count(//b | //oops | //script | //*[@src or @href])"),
                        "0");
    assert_contains(exhibit_xpath(pool, body, "//figure[@id='overview']//circle/title/text()"),
                    "n = 100,000\nmin 10.9 ms, mean 11.3 ms, under");
    assert_contains(exhibit_xpath(pool, body, "string(//figure[@id='overview'])"), "wrong axis");
    assert_contains(page, "Example CPU");
    assert_null(strstr(page, "http:"));
    assert_null(strstr(page, "https:"));
}

TEST(the_same_run_gives_the_same_text_wherever_it_is_kept) {
    Run *moved = exhibit_foraging(pool);
    moved->provenance.config_path = "/elsewhere/foraging.ini";
    for (size_t i = 0; i < COUNT_OF(documents); i++)
        assert_string_equal(exhibit_report(pool, documents[i], exhibit_foraging(pool)),
                            exhibit_report(pool, documents[i], moved));
}

TEST(a_plan_lists_each_point_with_its_parameters) {
    const char *text = exhibit_report(pool, report_plan_terminal, exhibit_foraging(pool));
    assert_contains(exhibit_unwrapped(pool, text),
                    "n foragers targets 10,000 4,000 6,000 30,000 12,000 18,000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_has_its_row_and_the_verdict_comes_last),
        cmocka_unit_test(many_systems_go_down_the_page_and_a_doubtful_fit_is_named),
        cmocka_unit_test(every_format_carries_the_axis_warning_and_only_for_a_wrong_axis),
        cmocka_unit_test(what_qualifies_a_run_is_said_in_every_document),
        cmocka_unit_test(a_stopped_run_is_a_lower_bound_and_a_failed_one_has_no_time),
        cmocka_unit_test(inconclusive_is_said_with_its_reason),
        cmocka_unit_test(runs_with_nothing_in_them_still_read),
        cmocka_unit_test(the_terminal_report_keeps_to_100_columns_and_has_no_escapes),
        cmocka_unit_test(colour_is_only_for_a_terminal_that_does_not_refuse_it),
        cmocka_unit_test(a_long_table_is_thinned_but_keeps_the_crossing),
        cmocka_unit_test(markdown_escapes_users_text),
        cmocka_unit_test(the_page_holds_users_text_as_text_and_fetches_nothing),
        cmocka_unit_test(the_same_run_gives_the_same_text_wherever_it_is_kept),
        cmocka_unit_test(a_plan_lists_each_point_with_its_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
