/* What a run would measure. */
#include "report/text/sections.h"

#include "report/phrases/study.h"
#include "report/selection.h"

static const char *parameter_text(Pool *pool, const Point *point, const char *name) {
    const Value *value = values_find(&point->parameters, name);
    return value && value->word ? value->word : phrase_number(pool, values_number(&point->parameters, name));
}

static bool is_held(Pool *pool, const Sweep *sweep, const char *name) {
    const char *first = parameter_text(pool, sweep->points, name);
    for (size_t i = 1; i < sweep->point_count; i++)
        if (!text_equal(first, parameter_text(pool, &sweep->points[i], name)))
            return false;
    return first && sweep->point_count > 1;
}

/* A short report gives once what is the same in every row. */
static void put_planned_points(Pool *pool, Writer *writer, const Sweep *sweep) {
    const Indices rows = select_evenly(pool, sweep->point_count, writer_most_rows(writer));
    Names columns = {0};
    Names held = {0};
    for (size_t i = 0; rows.count > 0 && i < sweep->points->parameters.count; i++) {
        const char *name = sweep->points->parameters.items[i].name;
        if (sweep_is_study(sweep) && text_equal(name, sweep->axis.name))
            continue;
        if (writer->brief && is_held(pool, sweep, name))
            names_append(pool, &held,
                         pool_format(pool, "%s = %s", name, parameter_text(pool, sweep->points, name)));
        else
            names_append(pool, &columns, name);
    }
    Table table = {.pool = pool};
    for (size_t row = 0; row < rows.count; row++) {
        const Point *point = &sweep->points[rows.items[row]];
        table_begin_row(&table);
        table_put_number(&table, phrase_scale(sweep),
                         sweep->kind == SWEEP_GRID ? NULL : phrase_number(pool, point->n));
        if (sweep_is_study(sweep))
            table_put_number(&table, "n", phrase_number(pool, point->size));
        for (size_t i = 0; i < columns.count; i++)
            table_put_number(&table, columns.items[i], parameter_text(pool, point, columns.items[i]));
    }
    writer_table(writer, &table);
    if (held.count > 0)
        writer_paragraph(writer, TONE_PLAIN,
                         pool_format(pool, "At every point: %s", names_join(pool, &held, ", ")));
    writer_thinned(writer, rows.count, sweep->point_count, "points");
}

void section_plan(Writer *writer, const Summary *summary) {
    const Run *run = summary->run;
    Pool *pool = writer->pool;
    for (size_t i = 0; i < summary->sweep_count; i++) {
        section_sweep_heading(writer, summary->sweeps[i].sweep);
        put_planned_points(pool, writer, summary->sweeps[i].sweep);
        writer->paragraph(writer, phrase_axis(pool, run, &summary->sweeps[i]));
    }
    for (size_t i = 0; i < summary->grid_count; i++) {
        section_sweep_heading(writer, summary->grids[i].sweep);
        put_planned_points(pool, writer, summary->grids[i].sweep);
    }
    for (size_t i = 0; i < summary->study_count; i++) {
        const Study *study = &summary->studies[i];
        writer->heading(writer, HEADING_SECTION, phrase_study_heading(pool, study));
        put_planned_points(pool, writer, study->sweep->sweep);
        writer->paragraph(writer, phrase_study_axis(pool, run, study));
    }
    section_laws(writer, run);
    for (size_t i = 0; i < run->results.notes.count; i++)
        writer_paragraph(writer, TONE_NOTE, run->results.notes.items[i]);
}
