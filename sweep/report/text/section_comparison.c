/* Two runs side by side. */
#include "report/text/sections.h"

#include "report/phrases/memory.h"
#include "report/phrases/slowdown.h"
#include "report/selection.h"
#include "report/text/prose.h"

void section_comparison_sides(Writer *writer, const Comparison *comparison) {
    writer->heading(writer, HEADING_TITLE,
                    pool_format(writer->pool, "A: %s; B: %s", phrase_side_label(comparison, SIDE_A),
                                phrase_side_label(comparison, SIDE_B)));
}

static void put_ratio(Table *table, Estimate ratio, Phrase change) {
    table_put_number(table, "B / A", phrase_decimal(table->pool, ratio.value));
    table_put_text(table, "95% interval", phrase_bounds(table->pool, ratio, phrase_decimal));
    table_put_phrase(table, "B is", change);
}

void section_comparison_verdict(Writer *writer, const Comparison *comparison) {
    Pool *pool = writer->pool;
    writer_verdict(writer, phrase_comparison_headline(pool, comparison));
    Table table = {.pool = pool};
    for (size_t i = 0; comparison->sweep_count > 1 && i < comparison->sweep_count; i++) {
        const SweepComparison *pair = &comparison->sweeps[i];
        table_begin_row(&table);
        table_put_text(&table, "sweep", phrase_pair(pool, pair));
        put_ratio(&table, pair->ratio,
                  compare_can_tell(pair->change, pair->ratio) ? phrase_change(pair->change)
                                                              : (Phrase){"cannot tell", TONE_NOTE});
    }
    writer_table(writer, &table);
    writer_paragraphs(writer, phrase_comparison_axes(pool, comparison, phrase_named_axis_warning));
    /* Every one of these bears on the verdict, so even a short report keeps the notes. */
    const Phrases doubts = phrase_comparison_doubts(pool, comparison);
    for (size_t i = 0; i < doubts.count; i++)
        writer_caveat(writer, doubts.items[i]);
    if (comparison->gate)
        writer->headline(writer, (Phrase){phrase_gate(pool, comparison->gate),
                                          phrase_verdict(comparison->gate->verdict).tone});
}

static void put_row(Table *table, const PointComparison *point, const Ratio *ratio) {
    const SweepComparison *pair = point->sweep;
    const bool is_whole = ratio == &point->total;
    const bool is_timed = pair->a->sweep->metric == METRIC_TIME;
    table_begin_row(table);
    table_put_number(table, phrase_scale(pair->a->sweep), phrase_number(table->pool, point->a->point->n));
    table_put_text(table, "system", is_whole ? NULL : ratio->system);
    table_put_number(table, is_timed ? "min of A" : "count of A",
                     is_whole ? phrase_minimum(table->pool, point->a) : phrase_time(table->pool, ratio->a));
    table_put_number(table, is_timed ? "min of B" : "count of B",
                     is_whole ? phrase_minimum(table->pool, point->b) : phrase_time(table->pool, ratio->b));
    put_ratio(table, ratio->ratio, phrase_point_change(point, ratio));
    const bool is_judged = is_whole && point->verdict != VERDICT_NONE;
    table_put_number(table, "samples",
                     is_judged ? phrase_number(table->pool, (double)point_attempts(point->b->point)) : NULL);
    table_put_phrase(table, "verdict", is_judged ? phrase_verdict(point->verdict) : (Phrase){0});
    table_put_text(table, "memory, A to B",
                   is_whole && point->memory.change != CHANGE_NOT_SHOWN
                       ? pool_format(table->pool, "%s to %s", units_bytes(point->memory.a).text,
                                     units_bytes(point->memory.b).text)
                       : NULL);
    table_put_phrase(table, "state hashes",
                     (Phrase){is_whole && point->hashes_differ ? "differ" : NULL, TONE_WARNING});
}

static void put_ratios(Pool *pool, Writer *writer, const SweepComparison *pair, bool of_systems) {
    const Indices rows = select_evenly(pool, pair->point_count, writer_most_rows(writer));
    Table table = {.pool = pool};
    for (size_t row = 0; row < rows.count; row++) {
        const PointComparison *point = &pair->points[rows.items[row]];
        if (!of_systems)
            put_row(&table, point, &point->total);
        for (size_t i = 0; of_systems && i < point->system_count; i++)
            put_row(&table, point, &point->systems[i]);
    }
    writer_table(writer, &table);
    if (!of_systems)
        writer_thinned(writer, rows.count, pair->point_count, "points");
}

void section_comparison_sizes(Writer *writer, const Comparison *comparison) {
    Pool *pool = writer->pool;
    for (size_t i = 0; i < comparison->sweep_count + comparison->clock_count; i++) {
        const SweepComparison *pair = &comparison->sweeps[i];
        writer_paragraph(writer, TONE_PLAIN,
                         pool_format(pool, "In '%s', against %s as A:", phrase_pair(pool, pair),
                                     phrase_baseline(pool, comparison)));
        put_ratios(pool, writer, pair, false);
    }
    writer_paragraph(writer, TONE_PLAIN, phrase_memory_change(pool, comparison));
}

static Phrase ceilings_briefly(Pool *pool, const SweepComparison *pair) {
    const Phrase a = phrase_ceiling_briefly(pool, sweep_binding(pair->a));
    const Phrase b = phrase_ceiling_briefly(pool, sweep_binding(pair->b));
    if (!a.text && !b.text)
        return a;
    return (Phrase){pool_format(pool, "A %s%s, B %s%s", a.text ? a.text : "unknown",
                                a.tone == TONE_WARNING ? " (!)" : "", b.text ? b.text : "unknown",
                                b.tone == TONE_WARNING ? " (!)" : ""),
                    a.tone == TONE_WARNING ? a.tone : b.tone};
}

static void put_curves(Pool *pool, Writer *writer, const Comparison *comparison,
                       const SweepComparison *pair) {
    const char *a = (writer->brief ? phrase_exponent_briefly : phrase_exponent)(pool, &pair->a->fit);
    const char *b = (writer->brief ? phrase_exponent_briefly : phrase_exponent)(pool, &pair->b->fit);
    const char *change = phrase_estimate(pool, pair->exponent_change);
    Facts facts = {0};
    facts_add(pool, &facts, "changed most", phrase_part_change(pool, pair->a->sweep->metric, &pair->part));
    if (a && b && !sweep_is_study(pair->a->sweep))
        facts_add(pool, &facts, "exponent",
                  pool_format(pool, "A %s; B %s; change %s", a, b, change ? change : "unknown"));
    if (writer->brief) {
        facts_add_phrase(pool, &facts, "ceiling", ceilings_briefly(pool, pair));
    } else {
        facts_add_phrase(pool, &facts, "ceiling of A",
                         phrase_ceiling(pool, comparison->a->run, sweep_binding(pair->a)));
        facts_add_phrase(pool, &facts, "ceiling of B",
                         phrase_ceiling(pool, comparison->b->run, sweep_binding(pair->b)));
        facts_add(pool, &facts, "ceiling, B / A", phrase_decimal(pool, pair->ceiling_ratio));
    }
    writer_facts(writer, &facts);
}

void section_comparison_details(Writer *writer, const Comparison *comparison) {
    for (size_t i = 0; i < comparison->sweep_count + comparison->clock_count; i++) {
        Pool *pool = writer->pool;
        const SweepComparison *pair = &comparison->sweeps[i];
        writer->heading(writer, HEADING_SECTION, pool_format(pool, "Sweep: %s", phrase_pair(pool, pair)));
        put_ratios(pool, writer, pair, false);
        if (!pair->is_clock)
            put_curves(pool, writer, comparison, pair);
        if (!writer->brief)
            put_ratios(pool, writer, pair, true);
    }
}
