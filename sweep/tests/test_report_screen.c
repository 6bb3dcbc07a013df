/* The short terminal report, and what keeps a picture readable. */
#include "tests/unit.h"

#include "report/chart/chart.h"
#include "report/text/prose.h"
#include "tests/support/exhibits.h"
#include "tests/support/made_runs.h"

#include <math.h>

/* What is left of 25 and of 50 by make's echo, and the lines on the files and on what to try next. */
enum { ONE_CURVE_LINES = 21, TWO_CURVES_LINES = 45 };

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static const char *words_of(Pool *pool, const Run *run) {
    return exhibit_unwrapped(pool, exhibit_report(pool, report_terminal, run));
}

/* Many points, every one noisy and slowed by other work, with a cliff, and the last run stopped. */
static Run *troubled_run(Pool *pool, RunKind kind) {
    Run *run = exhibit_blank(pool, kind);
    Sweep *sweep = run_add_sweep(pool, run, "main", SWEEP_CURVE);
    for (int i = 0; i < 30; i++) {
        const double n = round(100 * pow(1.2, i));
        const double seconds = n * 1e-6 * (i < 20 ? 1 : 8);
        Point *point = exhibit_add_point(pool, sweep, n, SAMPLE_OK, seconds);
        series_add_time(pool, &point->total, (BoundedTime){3 * seconds, seconds / 2, 3 * seconds});
        point->lost_s = seconds;
    }
    exhibit_add_point(pool, sweep, 1e5, SAMPLE_TIMEOUT, 2);
    return run;
}

TEST(two_sweeps_fit_50_lines_and_one_fits_25) {
    Run *run = exhibit_foraging(pool);
    assert_in_range(occurrences(exhibit_report(pool, report_terminal, run), "\n"), 20, TWO_CURVES_LINES);
    assert_true(occurrences(exhibit_report(pool, report_terminal_full, run), "\n") > TWO_CURVES_LINES);
    run->results.sweep_count = 1;
    assert_in_range(occurrences(exhibit_report(pool, report_terminal, run), "\n"), 10, ONE_CURVE_LINES);
    assert_null(strstr(words_of(pool, run), "--full"));
}

TEST(a_troubled_curve_loses_rows_and_remedies_but_no_warning) {
    const RunKind kinds[] = {RUN_SWEEP, RUN_CEILING, RUN_IMPORTED};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Run *run = troubled_run(pool, kinds[i]);
        const char *text = exhibit_report(pool, report_terminal, run);
        assert_in_range(occurrences(text, "\n"), 10, ONE_CURVE_LINES);
        assert_contains(text, "--full has");
        assert_true(occurrences(text, "warning:") > 0);
        assert_int_equal(occurrences(text, "warning:"),
                         occurrences(exhibit_report(pool, report_terminal_full, run), "warning:"));
    }
}

TEST(the_verdict_is_last_and_the_warning_is_said_once_under_its_marked_ceiling) {
    const char *text = words_of(pool, exhibit_foraging(pool));
    const char *verdict = strstr(text, "Verdict: Over budget.");
    assert_non_null(verdict);
    assert_null(strstr(verdict, "Sweep:"));
    assert_int_equal(occurrences(text, "wrong axis"), 1);
    assert_contains(strstr(verdict, "(extrapolated) (!)"), "'targets-only' is on a wrong axis");
}

TEST(a_lone_ceiling_on_a_wrong_axis_keeps_its_warning) {
    Run *run = exhibit_blank(pool, RUN_CEILING);
    exhibit_add_foraging(pool, run, "lie", SWEEP_CURVE, 4000);
    const char *text = words_of(pool, run);
    assert_contains(text, "not production's ceiling");
    assert_int_equal(occurrences(text, "foragers is held at 4,000"), 1);
    assert_in_range(occurrences(exhibit_report(pool, report_terminal, run), "\n"), 10, ONE_CURVE_LINES);
}

TEST(a_small_system_is_folded_unless_it_will_matter) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    Sweep *sweep = run_add_sweep(pool, run, "main", SWEEP_CURVE);
    for (int doublings = 0; doublings <= 6; doublings++) {
        const double n = 100 << doublings;
        Point *point = exhibit_add_point(pool, sweep, n, SAMPLE_OK, 1.001e-6 * n + 2e-13 * n * n);
        made_system_time(pool, sweep, point, "bulk", 1e-6 * n);
        made_system_time(pool, sweep, point, "crumb", 1e-9 * n);
        made_system_time(pool, sweep, point, "pairs", 2e-13 * n * n);
    }
    assert_contains(words_of(pool, run), "pairs 0.1% (exponent 2.00; ");
    assert_contains(words_of(pool, run), "at 1M), 1 under 2%");
    assert_contains(exhibit_report(pool, report_terminal_full, run), "crumb");
    run->plan.budget.at = 6400;
    assert_contains(words_of(pool, run), "bulk 100% (exponent 1.00), 2 under 2% each");
}

TEST(a_caveat_that_moves_a_number_stands_with_it) {
    const Summary *summary = summarise(pool, exhibit_foraging(pool));
    SweepSummary *sweep = summary->sweeps;
    assert_null(strstr(phrase_prediction(pool, summary->run, sweep).text, "other work"));
    sweep->points[sweep->point_count - 1].is_impeded = true;
    assert_contains(phrase_prediction(pool, summary->run, sweep).text, "; slowed by other work)");
    assert_null(strstr(phrase_ceiling(pool, summary->run, sweep).text, "other work"));
    assert_null(strstr(phrase_ceiling(pool, summary->run, &sweep[1]).text, "far beyond"));
    sweep[1].fit.high_n /= 100;
    assert_contains(phrase_ceiling(pool, summary->run, &sweep[1]).text, "; far beyond the data)");
    sweep[1].fit.quality = FIT_STILL_STEEPENING;
    assert_contains(phrase_ceiling(pool, summary->run, &sweep[1]).text, "; still steepening)");
    assert_null(strstr(phrase_prediction(pool, summary->run, &sweep[1]).text, "steepening"));
}

TEST(a_comparison_is_short_and_warns_once_for_both_sides) {
    const Summary *summary = summarise(pool, exhibit_foraging(pool));
    Transcript transcript;
    report_comparison_terminal(transcript_open(&transcript), compare_runs(pool, summary, summary, NAN));
    const char *text = transcript_close(pool, &transcript);
    assert_in_range(occurrences(text, "\n"), 20, TWO_CURVES_LINES);
    assert_int_equal(occurrences(text, "wrong axis"), 1);
    assert_contains(text, "(extrapolated) (!), B ");
}

TEST(long_names_keep_the_parts_that_differ) {
    Names names = {0};
    for (int i = 0; i < 8; i++)
        names_append(
            pool, &names,
            pool_format(pool, "BM_Simulation<détail::policy::%s, allocator::arena_%d, width_%d, tail_of_all>",
                        i & 1 ? "Octree" : "Grid", i & 2, i & 4));
    Names shortened = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *name = prose_shorten_among(pool, names.items[i], &names, 36, prose_columns);
        assert_true(prose_width(name, prose_columns) <= 36);
        assert_int_equal(text_printable_length(name, strlen(name)), strlen(name));
        names_add(pool, &shortened, name);
    }
    assert_int_equal(shortened.count, names.count);
    assert_string_equal(prose_shorten_among(pool, "short", &names, 36, prose_columns), "short");
}

TEST(no_two_of_many_long_curves_share_a_colour_and_a_mark) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    Sweep *sweep = run_add_sweep(pool, run, "main", SWEEP_CURVE);
    for (int n = 1; n <= 60; n++) {
        Point *point = exhibit_add_point(pool, sweep, n, SAMPLE_OK, n);
        for (int i = 0; i < 40; i++)
            made_system_time(pool, sweep, point, pool_format(pool, "s%d", i), n * (i % 35 < 5 ? 0.05 : 0.01));
    }
    const Chart *chart = &charts_of_run(pool, summarise(pool, run), NULL).items[1];
    Names pens = {0};
    FOR_EACH (const Trace, trace, chart->traces, chart->trace_count)
        if (text_after(trace->label ? trace->label : "", "s"))
            names_add(pool, &pens, pool_format(pool, "%x %d", trace->pen.colour, trace->pen.marker));
    assert_int_equal(pens.count, 12);
}

static const char *overview_words(Pool *pool, const Summary *summary) {
    const Chart *chart = charts_of_run(pool, summary, NULL).items;
    Names words = {0};
    for (size_t i = 0; i < chart->trace_count; i++)
        names_append(pool, &words, chart->traces[i].label);
    for (size_t i = 0; i < chart->captions.count; i++)
        names_append(pool, &words, chart->captions.items[i].text);
    return names_join(pool, &words, "\n");
}

TEST(a_picture_shows_what_qualifies_its_ceiling) {
    const Summary *summary = summarise(pool, exhibit_foraging(pool));
    summary->sweeps[0].dropped_frame.n = summary->sweeps[1].dropped_frame.n = 0;
    assert_null(strstr(overview_words(pool, summary), "worst tick"));
    assert_null(strstr(overview_words(pool, summary), "lost time"));
    summary->sweeps->dropped_frame.n = 1e5;
    summary->sweeps->points->is_impeded = true;
    assert_contains(overview_words(pool, summary), "both: the worst tick");
    assert_contains(overview_words(pool, summary), "both: even the fastest sample lost time");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_sweeps_fit_50_lines_and_one_fits_25),
        cmocka_unit_test(a_troubled_curve_loses_rows_and_remedies_but_no_warning),
        cmocka_unit_test(the_verdict_is_last_and_the_warning_is_said_once_under_its_marked_ceiling),
        cmocka_unit_test(a_lone_ceiling_on_a_wrong_axis_keeps_its_warning),
        cmocka_unit_test(a_small_system_is_folded_unless_it_will_matter),
        cmocka_unit_test(a_caveat_that_moves_a_number_stands_with_it),
        cmocka_unit_test(a_comparison_is_short_and_warns_once_for_both_sides),
        cmocka_unit_test(long_names_keep_the_parts_that_differ),
        cmocka_unit_test(no_two_of_many_long_curves_share_a_colour_and_a_mark),
        cmocka_unit_test(a_picture_shows_what_qualifies_its_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
