/* These run the real gnuplot. */
#include "tests/unit.h"

#include "base/files.h"
#include "report/chart/plots.h"
#include "tests/support/exhibits.h"
#include "tests/support/made_runs.h"

#include <stdlib.h>

static char folder[] = "/tmp/simsweep-plots-XXXXXX";

static int make_folder(void **state) {
    (void)state;
    return mkdtemp(folder) ? 0 : -1;
}

static int remove_folder(void **state) {
    (void)state;
    return files_remove_tree(folder, &(Error){0}) ? 0 : -1;
}

static PlotResult draw(Pool *pool, const Run *run, const char *name, bool for_slides) {
    const PlotOptions options = {.folder = files_join(pool, folder, name), .for_slides = for_slides};
    PlotResult result;
    Error error;
    if (!plots_draw(pool, summarise(pool, run), &options, &result, &error))
        fail_msg("%s", error.message);
    return result;
}

static const char *picture(Pool *pool, const char *name, size_t *length) {
    char *bytes = NULL;
    Error error;
    if (!files_read(pool, files_join(pool, folder, name), 1 << 24, &bytes, length, &error))
        fail_msg("%s", error.message);
    return bytes;
}

static const char *svg_words(Pool *pool, const char *name) {
    const char *words = exhibit_xpath(pool, picture(pool, name, &(size_t){0}), "string(/)");
    assert_non_null(words);
    return exhibit_unwrapped(pool, words);
}

TEST(each_picture_of_a_wrong_axis_carries_the_warning) {
    static const char *const warned[] = {"overview", "memory", "systems-targets-only", "grid-map"};
    Run *run = exhibit_foraging(pool);
    exhibit_add_grid(pool, run, "map");
    assert_int_equal(draw(pool, run, "usual", false).paths.count, 2 * 5);
    for (size_t i = 0; i < COUNT_OF(warned); i++) {
        const char *words = svg_words(pool, pool_format(pool, "usual/%s.svg", warned[i]));
        assert_contains(words, "foragers is held at 4,000 but grows as n in production");
        assert_contains(words, "times more.");
        assert_null(strstr(words, "config"));
    }
    const char *honest = svg_words(pool, "usual/systems-both.svg");
    assert_null(strstr(honest, "wrong axis"));
    assert_contains(honest, "10k 20k 50k 100k");
    assert_contains(honest, "budget 33.3 ms");
    assert_contains(honest, "next_event (binding)");
}

/* The last dot of the only band that has no line of its own, or NULL. */
static const Dot *end_of_interval(const Chart *chart) {
    FOR_EACH (const Trace, trace, chart->traces, chart->trace_count)
        if (trace->pen.stroke == STROKE_NONE && trace_has_band(trace))
            return &trace->dots[trace->dot_count - 1];
    return NULL;
}

TEST(an_extrapolation_is_drawn_in_the_band_of_its_interval) {
    Run run = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
    made_power_law(pool, run.results.sweeps, 5, 1e-6, 1);
    run.plan.budget.at = 1e6;
    const Summary *summary = summarise(pool, &run);
    const Dot *end = end_of_interval(charts_of_run(pool, summary, "").items);
    assert_non_null(end);
    assert_near(end->x, 1e6, 1e-3);
    assert_near(end->y, summary->sweeps->at.cost.low, 1e-9);
    assert_near(end->upper, summary->sweeps->at.cost.high, 1e-9);
    assert_true(end->y < end->upper);

    run.plan.budget.at = 8000;
    assert_null(end_of_interval(charts_of_run(pool, summarise(pool, &run), "").items));
    run.plan.budget.at = 1e6;
    made_point(pool, run.results.sweeps, 32000, SAMPLE_FAILED, NAN);
    assert_null(end_of_interval(charts_of_run(pool, summarise(pool, &run), "").items));
}

TEST(slides_come_whole_in_three_formats) {
    /* Its single system has no picture. */
    assert_int_equal(draw(pool, exhibit_gate(pool, SAMPLE_OK, 0.01, 0), "slides", true).paths.count, 2 * 3);
    size_t length = 0;
    const char *bytes = picture(pool, "slides/memory.png", &length);
    assert_memory_equal(bytes, "\x89PNG", 4);
    assert_memory_equal(bytes + length - 8, "IEND", 4);
    bytes = picture(pool, "slides/overview.pdf", &length);
    assert_memory_equal(bytes, "%PDF", 4);
    assert_string_equal(bytes + length - 25, "%%EOF\n% made by simsweep\n");
}

TEST(users_text_is_drawn_and_not_run) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    run->plan.title = "`echo x$((6*7))` '\" \\";
    exhibit_add_point(pool, run_add_sweep(pool, run, AWKWARD_NAME, SWEEP_CURVE), 10, SAMPLE_OK, 1);
    exhibit_add_point(pool, run_add_sweep(pool, run, BROKEN_NAME, SWEEP_CURVE), 10, SAMPLE_OK, 2);
    draw(pool, run, "|awkward `folder`", false);
    const char *words = svg_words(pool, "|awkward `folder`/overview.svg");
    assert_contains(words, AWKWARD_NAME);
    assert_contains(words, "esc?[31m? line");
    assert_null(strstr(words, "x42"));
    const char *svg = picture(pool, "|awkward `folder`/overview.svg", &(size_t){0});
    assert_string_equal(exhibit_xpath(pool, svg, "string(//*[local-name() = 'text'][contains(., 'echo')])"),
                        run->plan.title);
}

TEST(times_of_zero_are_explained_and_no_times_draw_nothing) {
    Run run = run_blank(RUN_IMPORTED);
    Sweep *sweep = run_add_sweep(pool, &run, "main", SWEEP_CURVE);
    exhibit_add_point(pool, sweep, 20, SAMPLE_FAILED, NAN);
    assert_int_equal(draw(pool, &run, "zero", false).paths.count, 0);
    assert_false(files_is_folder(files_join(pool, folder, "zero")));
    exhibit_add_point(pool, sweep, 10, SAMPLE_OK, 0);
    draw(pool, &run, "zero", false);
    assert_contains(svg_words(pool, "zero/overview.svg"), "1 point with a time of 0");
}

TEST(a_folder_that_cannot_be_written_is_a_failure) {
    const PlotOptions options = {.folder = files_join(pool, folder, "file")};
    Error error;
    assert_true(files_write(options.folder, "", 0, &error));
    assert_false(plots_draw(pool, summarise(pool, exhibit_gate(pool, SAMPLE_OK, 1, 0)), &options,
                            &(PlotResult){0}, &error));
    assert_int_equal(error.status, STATUS_BROKEN);
}

TEST(the_terminal_sketch_has_ticks_a_legend_and_the_warning) {
    Transcript transcript;
    assert_true(plots_draw_in_terminal(transcript_open(&transcript),
                                       charts_of_run(pool, summarise(pool, exhibit_foraging(pool)), NULL),
                                       &(Error){0}));
    const char *text = transcript_close(pool, &transcript);
    assert_contains(text, "100 ms |");
    assert_contains(text, "the worst tick");
    assert_contains(text, "*  targets-only (wrong axis)");
    assert_contains(text, "foragers is held at 4,000");
    assert_null(strchr(text, '\f'));
}

TEST(without_gnuplot_the_page_still_has_its_curves) {
    const char *found = getenv("PATH");
    const char *path = pool_copy(pool, found ? found : "");
    const Run *run = exhibit_foraging(pool);
    const PlotOptions options = {.folder = files_join(pool, folder, "missing")};
    PlotResult result;
    Error error;
    setenv("PATH", folder, 1);
    const bool has_succeeded = plots_draw(pool, summarise(pool, run), &options, &result, &error);
    const bool has_sketched =
        plots_draw_in_terminal(stdout, charts_of_run(pool, summarise(pool, run), NULL), &(Error){0});
    const char *page = exhibit_report(pool, report_html, run);
    setenv("PATH", path, 1);
    assert_true(has_succeeded && result.gnuplot_is_missing && result.paths.count == 0 && !has_sketched);
    assert_contains(error.message, "gnuplot-nox");
    assert_false(files_is_folder(options.folder));
    assert_contains(page, "<figure id=\"overview\">");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_picture_of_a_wrong_axis_carries_the_warning),
        cmocka_unit_test(an_extrapolation_is_drawn_in_the_band_of_its_interval),
        cmocka_unit_test(slides_come_whole_in_three_formats),
        cmocka_unit_test(users_text_is_drawn_and_not_run),
        cmocka_unit_test(times_of_zero_are_explained_and_no_times_draw_nothing),
        cmocka_unit_test(a_folder_that_cannot_be_written_is_a_failure),
        cmocka_unit_test(the_terminal_sketch_has_ticks_a_legend_and_the_warning),
        cmocka_unit_test(without_gnuplot_the_page_still_has_its_curves),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
