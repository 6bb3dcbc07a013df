/* The order of the sections in each plain report. The eye lands on the end of a terminal's output and on the
 * start of a document, so that is where the verdict goes. */
#include "report/report.h"

#include "report/chart/flame_graph.h"
#include "report/phrases/study.h"
#include "report/suite.h"
#include "report/text/page.h"
#include "report/text/prose.h"
#include "report/text/screen.h"
#include "report/text/sections.h"

static void put_run(Writer *writer, const void *subject) {
    const Summary *summary = subject;
    section_title(writer, summary->run);
    section_details(writer, summary);
    section_verdict(writer, summary);
}

/* A profile's screen starts with its answer. */
static void put_profile(Writer *writer, const void *summary) {
    section_verdict(writer, summary);
}

static size_t count_tables(const Summary *summary) {
    return summary->sweep_count + summary->grid_count + summary->study_count;
}

void report_terminal(FILE *out, const Summary *summary) {
    screen_write(out, count_tables(summary), run_is_profiled(summary->run) ? put_profile : put_run, summary);
}

void report_terminal_full(FILE *out, const Summary *summary) {
    writer_write(writer_for_terminal, out, NULL, put_run, summary);
}

static void put_document(Writer *writer, const void *subject) {
    const Summary *summary = subject;
    section_title(writer, summary->run);
    section_verdict(writer, summary);
    if (writer->has_pictures)
        page_figures(writer, charts_of_run(writer->pool, summary, NULL));
    section_details(writer, summary);
    section_machine(writer, summary->run);
}

void report_markdown(FILE *out, const Summary *summary) {
    Pool pool = {0};
    if (summary->gate)
        report_suite_markdown(out, suite_of_one(&pool, summary, (GateRules){0}));
    else
        writer_write(writer_for_markdown, out, NULL, put_document, summary);
    pool_free(&pool);
}

void report_html(FILE *out, const Summary *summary) {
    page_write(out, phrase_title(summary->run), put_document, summary);
}

static void put_plan(Writer *writer, const void *subject) {
    const Summary *summary = subject;
    section_title(writer, summary->run);
    section_plan(writer, summary);
}

void report_plan_terminal(FILE *out, const Summary *summary) {
    screen_write(out, count_tables(summary), put_plan, summary);
}

void report_plan_terminal_full(FILE *out, const Summary *summary) {
    writer_write(writer_for_terminal, out, NULL, put_plan, summary);
}

/* Unwrapped, so that a log can be searched for it. */
static void put_line(Writer *writer, Phrase phrase) {
    fprintf(writer->out, "simsweep: %s\n", prose_line(writer->pool, phrase_labelled(writer->pool, phrase)));
}

void report_warnings(FILE *out, const Summary *summary) {
    Pool pool = {0};
    Writer writer = writer_for_terminal(&pool, out);
    writer.paragraph = put_line;
    for (size_t i = 0; i < summary->sweep_count + summary->study_count; i++) {
        const SweepSummary *sweep = &summary->sweeps[i];
        writer_paragraph(&writer, TONE_WARNING, phrase_named_axis_warning(&pool, sweep->sweep->name, sweep));
    }
    for (size_t i = 0; i < summary->sweep_count; i++)
        writer_paragraph(&writer, TONE_NOTE, phrase_falling(&pool, &summary->sweeps[i]));
    section_failures(&writer, summary, SIZE_MAX);
    pool_free(&pool);
}

static void put_comparison(Writer *writer, const void *comparison) {
    section_comparison_sides(writer, comparison);
    section_comparison_details(writer, comparison);
    section_comparison_verdict(writer, comparison);
}

void report_comparison_terminal(FILE *out, const Comparison *comparison) {
    screen_write(out, comparison->sweep_count, put_comparison, comparison);
}

void report_comparison_terminal_full(FILE *out, const Comparison *comparison) {
    writer_write(writer_for_terminal, out, NULL, put_comparison, comparison);
}

static void put_comparison_document(Writer *writer, const void *comparison) {
    section_comparison_sides(writer, comparison);
    section_comparison_verdict(writer, comparison);
    if (writer->has_pictures)
        flame_graphs_of_comparison(writer, comparison);
    section_comparison_details(writer, comparison);
}

void report_comparison_html(FILE *out, const Comparison *comparison) {
    page_write(out, phrase_title(comparison->b->run), put_comparison_document, comparison);
}

void report_comparison_markdown(FILE *out, const Comparison *comparison) {
    writer_write(writer_for_markdown, out, NULL, put_comparison_document, comparison);
}
