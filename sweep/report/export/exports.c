/* The input of github-action-benchmark. It has one scale, so grids are left out. */
#include "report/report.h"

#include "base/units.h"
#include "report/export/members.h"
#include "report/phrases/phrases.h"

#include <math.h>

static void put_benchmark(json_t *parent, const char *name, const Point *point, double value,
                          const char *warning) {
    const MetricId metric = point->total.metric;
    if (isnan(value))
        return;
    Pool pool = {0};
    json_t *object = add_object(parent, NULL);
    add_text(object, "name", pool_format(&pool, "%s/n=%s", name, units_exact(point->n).text));
    add_text(object, "unit", metric == METRIC_TIME ? "ms" : metrics[metric].title);
    add_number(object, "value", metric == METRIC_TIME ? value * 1e3 : value);
    if (warning)
        add_text(object, "extra", warning);
    pool_free(&pool);
}

void report_github_benchmark(FILE *out, const Summary *summary) {
    json_t *root = json_array();
    for (size_t i = 0; i < summary->sweep_count + summary->study_count; i++) {
        Pool pool = {0};
        const SweepSummary *sweep = &summary->sweeps[i];
        const char *warning = phrase_axis_warning(&pool, sweep);
        for (size_t j = 0; j < sweep->point_count; j++)
            put_benchmark(root, sweep->sweep->name, sweep->points[j].point, sweep->points[j].min, warning);
        for (size_t k = 0; k < sweep->system_count; k++) {
            const SystemSummary *system = &sweep->systems[k];
            const char *name = pool_format(&pool, "%s/%s", sweep->sweep->name, system->name);
            for (size_t j = 0; j < sweep->point_count; j++)
                put_benchmark(root, name, sweep->points[j].point, system->min[j], warning);
        }
        pool_free(&pool);
    }
    members_print(out, root);
}
