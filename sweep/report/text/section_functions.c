/* The functions of a profiled sweep. */
#include "report/text/sections.h"

#include "base/units.h"
#include "report/chart/flame_graph.h"
#include "report/phrases/functions.h"
#include "report/text/prose.h"

#include <math.h>

/* The answer is to fit on one screen, so each of several sweeps has fewer rows. */
enum { MOST_FUNCTIONS = 6, MOST_FUNCTIONS_OF_SEVERAL = 3 };
enum { MOST_TOTALS = 7, WIDEST_FUNCTION = 36, WIDEST_PLACE = 22 };

/* An exact count mostly leaves no doubt worth a column. */
static const char *exponent_cell(Pool *pool, Estimate exponent) {
    const double margin = (exponent.high - exponent.low) / 2;
    if (isnan(exponent.value) || !isfinite(margin))
        return NULL;
    const char *value = phrase_decimal(pool, exponent.value);
    return margin < 0.05 ? value : pool_format(pool, "%s +-%.2f", value, margin);
}

static void put_functions(Pool *pool, Writer *writer, const Functions *functions, size_t most) {
    const double top_n = functions->n[functions->size_count - 1];
    const char *now = pool_format(pool, "at %s", units_count(top_n).text);
    const char *then = pool_format(pool, "at %s", units_count(functions->at_n).text);
    Table table = {.pool = pool};
    const size_t shown = phrase_functions_shown(functions, most);
    for (size_t i = 0; i < functions->count; i++) {
        const FunctionSummary *function = &functions->items[i];
        if (i >= shown && function != functions->lead)
            continue;
        const char *place = phrase_function_place(pool, function);
        table_begin_row(&table);
        table_put_text(
            &table, "function",
            prose_shorten(pool, phrase_function(pool, function->id), WIDEST_FUNCTION, prose_columns));
        table_put_number(&table, "exponent", exponent_cell(pool, function->exponent));
        table_put_number(&table, now, phrase_small_share(pool, function->share));
        table_put_number(&table, then,
                         functions->at_n == top_n ? NULL : phrase_small_share(pool, function->share_at));
        table_put_number(
            &table, "overtakes",
            isnan(function->overtakes_n) ? NULL : pool_copy(pool, units_count(function->overtakes_n).text));
        table_put_text(&table, "where",
                       place ? prose_shorten(pool, place, WIDEST_PLACE, prose_columns) : NULL);
    }
    const bool is_folded = writer->has_pictures && table.row_count > MOST_FUNCTIONS;
    if (is_folded)
        fprintf(writer->out, "<details><summary>%zu functions</summary>\n", table.row_count);
    writer_table(writer, &table);
    if (is_folded)
        fputs("</details>\n", writer->out);
}

static const char *totals_text(Pool *pool, const SweepSummary *sweep) {
    const Functions *functions = &sweep->functions;
    const Indices sizes = select_evenly(pool, functions->size_count, MOST_TOTALS);
    Names totals = {0};
    for (size_t i = 0; i < sweep->point_count; i++) {
        const PointSummary *point = &sweep->points[i];
        for (size_t j = 0; j < sizes.count; j++)
            if (functions->n[sizes.items[j]] == point->point->n && !isnan(point->min))
                names_append(pool, &totals,
                             pool_format(pool, "%s at %s",
                                         phrase_metric(pool, sweep->sweep->metric, point->min),
                                         units_count(point->point->n).text));
    }
    return names_join(pool, &totals, "; ");
}

static void put_sweep(Writer *writer, const Run *run, const SweepSummary *sweep) {
    if (sweep->functions.size_count == 0)
        return;
    const size_t on_screen = run->results.sweep_count > 1 ? MOST_FUNCTIONS_OF_SEVERAL : MOST_FUNCTIONS;
    Pool *pool = writer->pool;
    if (writer->has_pictures)
        flame_graphs_of_sweep(writer, sweep);
    put_functions(pool, writer, &sweep->functions, writer->brief ? on_screen : MOST_ROWS);
    writer_paragraph(writer, TONE_PLAIN,
                     pool_format(pool, "In all, %s: %s.", phrase_counted(pool, run, sweep->sweep->metric),
                                 totals_text(pool, sweep)));
}

void section_functions(Writer *writer, const Summary *summary) {
    Names said = {0};
    Phrases caveats = {0};
    for (size_t i = 0; i < summary->sweep_count; i++) {
        const SweepSummary *sweep = &summary->sweeps[i];
        if (!metrics[sweep->sweep->metric].is_profiled)
            continue;
        if (summary->sweep_count > 1)
            section_sweep_heading(writer, sweep->sweep);
        put_sweep(writer, summary->run, sweep);
        const Phrases own = phrase_functions_caveats(writer->pool, sweep);
        for (size_t j = 0; j < own.count; j++)
            if (names_add(writer->pool, &said, own.items[j].text) == caveats.count)
                phrases_add(writer->pool, &caveats, own.items[j].tone, own.items[j].text);
    }
    writer_paragraphs(writer, caveats);
}
