/* Other tools' input formats. Both have one scale, so grids are left out. */
#include "report/report.h"

#include "base/units.h"
#include "report/export/members.h"
#include "report/phrases/phrases.h"
#include "report/selection.h"

#include <math.h>

/* There may be millions of lines, so all but the value is formatted once. */
static void put_samples(FILE *out, const char *ending, double n, const Series *series) {
    const Label scale = units_exact(n);
    for (size_t i = 0; i < series->count; i++)
        fprintf(out, "{\"params\": {\"n\": %s}, \"value\": %.12g%s", scale.text, series->values[i], ending);
}

void report_extrap(FILE *out, const Summary *summary) {
    const SweepSummary *curve;
    for (size_t i = 0; (curve = select_sweep(summary, i)); i++) {
        Pool pool = {0};
        const Sweep *sweep = curve->sweep;
        /* Extra-P would pool the sweeps' samples unless each had its own branch of the call tree. */
        const char *branch = select_sweep_count(summary) > 1 ? pool_format(&pool, "%s->", sweep->name) : "";
        for (size_t system = 0; system <= sweep->systems.count; system++) {
            const char *callpath = pool_format(&pool, "%s%s", branch,
                                               system == 0 ? TOTAL_SYSTEM : sweep->systems.items[system - 1]);
            const char *ending = pool_format(&pool, ", \"callpath\": %s, \"metric\": \"time\"}\n",
                                             members_quote(&pool, callpath));
            for (size_t j = 0; j < curve->point_count; j++) {
                const Point *point = curve->points[j].point;
                put_samples(out, ending, point->n,
                            system == 0 ? &point->total : point_system(point, system - 1));
            }
        }
        pool_free(&pool);
    }
}

static void put_benchmark(json_t *parent, const char *name, double n, double seconds, const char *warning) {
    if (isnan(seconds))
        return;
    Pool pool = {0};
    json_t *object = add_object(parent, NULL);
    add_text(object, "name", pool_format(&pool, "%s/n=%s", name, units_exact(n).text));
    add_text(object, "unit", "ms");
    add_number(object, "value", seconds * 1e3);
    if (warning)
        add_text(object, "extra", warning);
    pool_free(&pool);
}

void report_github_benchmark(FILE *out, const Summary *summary) {
    json_t *root = json_array();
    for (size_t i = 0; i < summary->sweep_count; i++) {
        Pool pool = {0};
        const SweepSummary *sweep = &summary->sweeps[i];
        const char *warning = phrase_axis_warning(&pool, sweep);
        for (size_t j = 0; j < sweep->point_count; j++)
            put_benchmark(root, sweep->sweep->name, sweep->points[j].point->n, sweep->points[j].min, warning);
        for (size_t k = 0; k < sweep->system_count; k++) {
            const SystemSummary *system = &sweep->systems[k];
            const char *name = pool_format(&pool, "%s/%s", sweep->sweep->name, system->name);
            for (size_t j = 0; j < sweep->point_count; j++)
                put_benchmark(root, name, sweep->points[j].point->n, system->min[j], warning);
        }
        pool_free(&pool);
    }
    members_print(out, root);
}
