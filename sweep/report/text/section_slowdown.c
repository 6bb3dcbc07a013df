/* The evidence for the max_slowdown claim. */
#include "report/text/sections.h"

#include "report/phrases/slowdown.h"

void section_slowdown(Writer *writer, const Slowdown *slowdown) {
    Pool pool = {0};
    Table table = {.pool = &pool};
    const Indices rows = select_evenly(&pool, slowdown->size_count, MOST_ROWS);
    for (size_t row = 0; row < rows.count; row++) {
        const SizeSlowdown *size = &slowdown->sizes[rows.items[row]];
        const MetricId metric = size->sweeps[SIDE_B]->metric;
        table_begin_row(&table);
        table_put_text(&table, "size", phrase_slowdown_place(&pool, slowdown, size));
        table_put_number(&table, "before",
                         phrase_metric(&pool, metric, series_estimate(&size->points[SIDE_A]->total)));
        table_put_number(&table, "after",
                         phrase_metric(&pool, metric, series_estimate(&size->points[SIDE_B]->total)));
        table_put_number(&table, "change", phrase_ratio_change(&pool, size->ratio.value));
        table_put_text(&table, "shown", phrase_ratio_bounds(&pool, size->ratio));
        table_put_number(&table, "turns", phrase_number(&pool, (double)point_attempts(size->points[SIDE_B])));
        table_put_phrase(&table, "verdict", phrase_verdict(size->verdict));
    }
    writer_table(writer, &table);
    writer_thinned(writer, rows.count, slowdown->size_count, "sizes");
    pool_free(&pool);
}
