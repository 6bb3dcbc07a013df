/* What a run would measure. */
#include "report/text/sections.h"

#include "report/selection.h"
#include "report/text/prose.h"

static void put_planned_points(Pool *pool, Writer *writer, const Sweep *sweep) {
    const Indices rows = select_evenly(pool, sweep->point_count, MOST_ROWS);
    Table table = {.pool = pool};
    for (size_t row = 0; row < rows.count; row++) {
        const Point *point = &sweep->points[rows.items[row]];
        table_begin_row(&table);
        table_put_number(&table, phrase_scale(sweep),
                         sweep->kind == SWEEP_GRID ? NULL : phrase_number(pool, point->n));
        const Values *columns = &sweep->points[0].parameters;
        for (size_t i = 0; i < columns->count; i++) {
            const char *name = columns->items[i].name;
            const Value *value = values_find(&point->parameters, name);
            if (value && value->word)
                table_put_text(&table, name, value->word);
            else
                table_put_number(&table, name, phrase_number(pool, values_number(&point->parameters, name)));
        }
    }
    writer_table(writer, &table);
    writer_thinned(writer, rows.count, sweep->point_count, "points");
}

void section_plan(Writer *writer, const Summary *summary) {
    const Run *run = summary->run;
    Pool pool = {0};
    for (size_t i = 0; i < summary->sweep_count; i++) {
        section_sweep_heading(writer, summary->sweeps[i].sweep);
        writer->paragraph(writer, phrase_axis(&pool, run, &summary->sweeps[i]));
        put_planned_points(&pool, writer, summary->sweeps[i].sweep);
    }
    for (size_t i = 0; i < summary->grid_count; i++) {
        section_sweep_heading(writer, summary->grids[i].sweep);
        put_planned_points(&pool, writer, summary->grids[i].sweep);
    }
    section_laws(writer, run);
    for (size_t i = 0; i < run->results.notes.count; i++)
        writer_paragraph(writer, TONE_NOTE, run->results.notes.items[i]);
    pool_free(&pool);
}
