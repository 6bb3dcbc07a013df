/* A history for people. */
#include "report/history.h"

#include "report/phrases/history.h"
#include "report/text/page.h"
#include "report/text/sections.h"

#include <math.h>

static const char *title_of(Pool *pool, const Trend *trend) {
    return pool_format(pool, "History of %s", trend->history->title ? trend->history->title : "stored runs");
}

static void put_table(Pool *pool, Writer *writer, const Trend *trend) {
    Table table = {.pool = pool};
    for (size_t i = 0; i < trend->count; i++) {
        const TrendPoint *point = &trend->points[i];
        table_begin_row(&table);
        table_put_number(&table, "#", phrase_number(pool, (double)i + 1));
        table_put_text(&table, "commit", phrase_revision(pool, point->entry->revision));
        table_put_text(&table, "subject", phrase_subject(pool, point->entry->revision));
        table_put_number(&table, pool_format(pool, "at %s", units_count(trend->n).text),
                         phrase_metric(pool, trend->metric, point->cost.value));
        const double ceiling = point->sweep ? phrase_ceiling_n(sweep_binding(point->sweep)).value : NAN;
        table_put_number(&table, "ceiling",
                         isnan(ceiling) ? NULL : pool_copy(pool, units_count(ceiling).text));
        table_put_number(&table, "exponent", phrase_decimal(pool, point->exponent.value));
        table_put_number(&table, "memory", phrase_metric(pool, METRIC_MEMORY, point->peak_bytes));
        table_put_phrase(&table, "step", phrase_step(pool, point));
    }
    writer_table(writer, &table);
}

static void put_failures(Pool *pool, Writer *writer, const Trend *trend) {
    for (size_t i = 0, shown = 0; i < trend->count && shown < MOST_FAILED_COMMITS; i++) {
        const HistoryEntry *entry = trend->points[i].entry;
        if (entry->failure) {
            writer->verbatim(
                writer, pool_format(pool, "%s: %s", phrase_revision(pool, entry->revision), entry->failure));
            shown++;
        }
    }
}

static void put_screen(Writer *writer, const void *trend) {
    Pool *pool = writer->pool;
    writer->heading(writer, HEADING_TITLE, title_of(pool, trend));
    put_failures(pool, writer, trend);
    put_table(pool, writer, trend);
    writer_paragraphs(writer, phrase_trend_caveats(pool, trend, phrase_named_axis_warning));
    writer->headline(writer, phrase_trend_headline(pool, trend));
}

void report_history_terminal(FILE *out, const Trend *trend) {
    writer_write(writer_for_terminal, out, NULL, put_screen, trend);
}

static void put_document(Writer *writer, const void *trend) {
    Pool *pool = writer->pool;
    writer->heading(writer, HEADING_TITLE, title_of(pool, trend));
    writer->headline(writer, phrase_trend_headline(pool, trend));
    writer_paragraphs(writer, phrase_trend_caveats(pool, trend, phrase_named_axis_warning));
    if (writer->has_pictures)
        page_figures(writer, charts_of_history(pool, trend));
    writer->heading(writer, HEADING_SECTION, "Commits");
    put_table(pool, writer, trend);
    put_failures(pool, writer, trend);
}

void report_history_markdown(FILE *out, const Trend *trend) {
    writer_write(writer_for_markdown, out, NULL, put_document, trend);
}

void report_history_html(FILE *out, const Trend *trend) {
    Pool pool = {0};
    page_write(out, title_of(&pool, trend), put_document, trend);
    pool_free(&pool);
}
