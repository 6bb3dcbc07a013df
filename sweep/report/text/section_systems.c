/* Each system's own curve. */
#include "report/text/sections.h"

#include "report/text/prose.h"

#include <math.h>

static void put_fits(Pool *pool, Writer *writer, const SweepSummary *sweep, Indices systems) {
    Table table = {.pool = pool};
    for (size_t i = 0; i < systems.count; i++) {
        const SystemSummary *system = &sweep->systems[systems.items[i]];
        const Estimate exponent = system->fit.exponent;
        const bool has_fit = system->fit.quality != FIT_TOO_FEW_POINTS;
        table_begin_row(&table);
        table_put_text(&table, "system", system->name);
        table_put_number(&table, "share", phrase_share(pool, system->share));
        table_put_number(&table, "exponent", has_fit ? phrase_decimal(pool, exponent.value) : NULL);
        table_put_text(&table, "90% interval", has_fit ? phrase_interval(pool, exponent) : NULL);
        table_put_text(&table, "formula",
                       phrase_formula(pool, &system->fit, phrase_scale(sweep->sweep), sweep->sweep->metric));
    }
    writer_table(writer, &table);
}

static void put_doubtful(Pool *pool, Writer *writer, const SweepSummary *sweep, Indices systems) {
    static const FitQuality doubts[] = {FIT_STILL_STEEPENING, FIT_POOR};
    for (size_t doubt = 0; doubt < COUNT_OF(doubts); doubt++) {
        Names names = {0};
        for (size_t i = 0; i < systems.count; i++)
            if (sweep->systems[systems.items[i]].fit.quality == doubts[doubt])
                prose_add(pool, &names, sweep->systems[systems.items[i]].name);
        if (names.count > 0)
            writer_paragraph(writer, TONE_NOTE,
                             pool_format(pool, "%s: %s. Trust the times here more than the formula.",
                                         phrase_fit_quality(&(Fit){.quality = doubts[doubt]}),
                                         prose_list(pool, &names)));
    }
}

/* The shorter side goes across the page. */
static void put_minima(Pool *pool, Writer *writer, const SweepSummary *sweep, Indices systems,
                       Indices points) {
    const bool systems_go_down = systems.count > points.count;
    const Indices down = systems_go_down ? systems : points;
    const Indices across = systems_go_down ? points : systems;
    const char *scale = phrase_scale(sweep->sweep);
    const char *corner = systems_go_down ? pool_format(pool, "min at %s =", scale) : scale;
    Table table = {.pool = pool};
    for (size_t row = 0; row < down.count; row++) {
        table_begin_row(&table);
        for (size_t column = 0; column < across.count; column++) {
            const SystemSummary *system = &sweep->systems[systems.items[systems_go_down ? row : column]];
            const size_t point = points.items[systems_go_down ? column : row];
            const char *n = phrase_number(pool, sweep->points[point].point->n);
            if (column == 0 && systems_go_down)
                table_put_text(&table, corner, system->name);
            else if (column == 0)
                table_put_number(&table, corner, n);
            table_put_number(&table, systems_go_down ? n : system->name,
                             phrase_time(pool, system->min[point]));
        }
    }
    writer_table(writer, &table);
}

void section_systems(Writer *writer, const SweepSummary *sweep, Indices points) {
    Pool pool = {0};
    const Indices systems = select_systems(&pool, sweep, MOST_SYSTEMS);
    Indices timed = {0};
    for (size_t i = 0; i < points.count; i++)
        if (!isnan(sweep->points[points.items[i]].min))
            *POOL_APPEND(&pool, timed.items, timed.count) = points.items[i];
    if (systems.count > 0 && timed.count > 0) {
        put_fits(&pool, writer, sweep, systems);
        put_minima(&pool, writer, sweep, systems, timed);
        put_doubtful(&pool, writer, sweep, systems);
        writer_thinned(writer, systems.count, sweep->system_count, "systems");
    }
    pool_free(&pool);
}
