/* Each system's own curve. */
#include "report/text/sections.h"

#include "base/units.h"
#include "report/text/prose.h"

#include <math.h>

enum { MOST_SYSTEMS = 24, MOST_NAMED = 4, WIDEST_NAME = 32 };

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
        table_put_text(&table, "caveat", has_fit ? phrase_fit_quality(&system->fit) : NULL);
        table_put_text(&table, "formula",
                       phrase_formula(pool, &system->fit, phrase_scale(sweep->sweep), sweep->sweep->metric));
    }
    writer_table(writer, &table);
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
    Pool *pool = writer->pool;
    const Indices systems = select_systems(pool, sweep, MOST_SYSTEMS);
    Indices timed = {0};
    for (size_t i = 0; i < points.count; i++)
        if (!isnan(sweep->points[points.items[i]].min))
            *POOL_APPEND(pool, timed.items, timed.count) = points.items[i];
    if (!writer->brief && systems.count > 0 && timed.count > 0) {
        put_fits(pool, writer, sweep, systems);
        put_minima(pool, writer, sweep, systems, timed);

        writer_thinned(writer, systems.count, sweep->system_count, "systems");
    }
}

static const char *system_briefly(Pool *pool, const SweepSummary *sweep, const SystemSummary *system) {
    const char *share = phrase_share(pool, system->share);
    const char *exponent = phrase_exponent_briefly(pool, &system->fit);
    const double share_at = select_share_at(sweep, system);
    Names details = {0};
    if (exponent)
        names_append(pool, &details, pool_format(pool, "exponent %s", exponent));
    if (share_at > 2 * system->share)
        names_append(pool, &details,
                     pool_format(pool, "%s at %s", share_at < 1 ? phrase_share(pool, share_at) : "most",
                                 units_count(sweep->at.n).text));
    return pool_format(pool, "%s%s%s%s", prose_shorten(pool, system->name, WIDEST_NAME, prose_columns),
                       share ? " " : "", share ? share : "",
                       details.count > 0 ? pool_format(pool, " (%s)", names_join(pool, &details, "; ")) : "");
}

const char *section_systems_briefly(Pool *pool, const SweepSummary *sweep) {
    const Indices systems = select_systems(pool, sweep, SIZE_MAX);
    Names parts = {0};
    size_t small = 0;
    size_t further = 0;
    for (size_t i = 0; i < systems.count; i++) {
        const SystemSummary *system = &sweep->systems[systems.items[i]];
        if (!select_system_matters(sweep, system))
            small++;
        else if (parts.count < MOST_NAMED || system == sweep->driving_system ||
                 select_share_at(sweep, system) > 2 * system->share)
            names_append(pool, &parts, system_briefly(pool, sweep, system));
        else
            further++;
    }
    if (further > 0)
        names_append(pool, &parts, pool_format(pool, "%zu smaller", further));
    if (small > 0)
        names_append(pool, &parts, pool_format(pool, "%zu under 2%%%s", small, small > 1 ? " each" : ""));
    return parts.count > 0 ? names_join(pool, &parts, ", ") : NULL;
}
