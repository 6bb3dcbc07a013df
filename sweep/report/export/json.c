/* The JSON summary of a run, and of a plan. */
#include "report/export/json.h"

#include "report/report.h"

#include <math.h>

static void put_machine(json_t *parent, const Machine *machine) {
    static const char *const cache_keys[] = {"l1d_bytes", "l2_bytes", "l3_bytes"};
    json_t *machine_json = add_object(parent, "machine");
    add_text(machine_json, "node", machine->node);
    add_text(machine_json, "cpu_model", machine->cpu_model);
    add_text(machine_json, "kernel", machine->kernel);
    add_number(machine_json, "cpu_count", machine->cpu_count);
    add_text(machine_json, "allowed_cpus", machine->allowed_cpus);
    add_text(machine_json, "pinned_cpus", machine->pinned_cpus);
    for (size_t i = 0; i < COUNT_OF(cache_keys); i++)
        add_number(machine_json, cache_keys[i], machine->cache_bytes[i]);
}

void summary_json_provenance(json_t *parent, const Run *run) {
    add_number(parent, "budget_s", run_budget_s(run));
    add_text(parent, "kind", run_kind_names[run->plan.kind]);
    add_text(parent, "title", run->plan.title);
    add_text(parent, "heading", phrase_title(run));
    add_text(parent, "target", run->plan.target);
    add_text(parent, "clock", run->plan.clock);
    add_text(parent, "profiler", run->plan.profiler);
    add_flag(parent, "per_tick", run->plan.is_per_tick);
    add_flag(parent, "complete", run->results.is_complete);
    add_flag(parent, "only_means", run->results.has_only_means);
    add_text(parent, "started", run->provenance.started);
    add_text(parent, "build", run->provenance.build);
    summary_json_revision(parent, run->provenance.revision);
    put_machine(parent, &run->provenance.machine);
}

static void put_laws(Pool *pool, json_t *parent, const Run *run) {
    json_t *observed_list = add_list(parent, "observed");
    for (size_t i = 0; i < run->plan.law_count; i++) {
        const ObservedLaw *law = &run->plan.laws[i];
        json_t *item = add_object(observed_list, NULL);
        add_text(item, "name", law->name);
        add_text(item, "formula", phrase_law_formula(pool, law));
        add_number(item, "offset", law->offset);
        add_number(item, "factor", law->factor);
        add_number(item, "exponent", law->exponent);
        add_number(item, "r_squared", law->r_squared);
        add_number(item, "scatter", law->scatter);
        add_number(item, "low_n", law->low_n);
        add_number(item, "high_n", law->high_n);
        add_count(item, "rows", law->rows);
    }
}

void report_json(FILE *out, const Summary *summary) {
    const Run *run = summary->run;
    Pool pool = {0};
    json_t *root = json_object();
    add_count(root, "format", SUMMARY_FORMAT);
    summary_json_provenance(root, run);
    add_text(root, "verdict", verdict_names[summary->verdict]);
    summary_json_gate(&pool, root, "gate", summary->gate);
    add_count(root, "failed_points", summary->failed_points);
    summary_json_phrases(root, "notes", phrase_run_notes(&pool, run));
    put_laws(&pool, root, run);
    if (summary->knobs)
        summary_json_knobs(&pool, root, summary);
    json_t *sweeps_list = add_list(root, "sweeps");
    for (size_t i = 0; i < summary->sweep_count; i++)
        summary_json_sweep(&pool, add_object(sweeps_list, NULL), run, &summary->sweeps[i]);
    json_t *production = add_object_if(root, "production", summary->reference != NULL);
    if (production)
        summary_json_sweep(&pool, production, run, summary->reference);
    summary_json_studies(&pool, root, summary);
    json_t *grids_list = add_list(root, "grids");
    for (size_t i = 0; i < summary->grid_count; i++)
        summary_json_grid(&pool, add_object(grids_list, NULL), &summary->grids[i]);
    members_print(out, root);
    pool_free(&pool);
}

/* A grid has no curve, and so no axis. */
static void put_planned(Pool *pool, json_t *parent, const Run *run, const Sweep *sweep,
                        const SweepSummary *curve) {
    json_t *object = add_object(parent, NULL);
    add_text(object, "name", sweep->name);
    if (curve)
        summary_json_axis(pool, object, run, curve);
    json_t *points_list = add_list(object, "points");
    for (size_t i = 0; i < sweep->point_count; i++) {
        json_t *item = add_object(points_list, NULL);
        add_number(item, "n", sweep->points[i].n);
        add_values(item, "params", &sweep->points[i].parameters);
    }
}

void report_plan_json(FILE *out, const Summary *summary) {
    const Run *run = summary->run;
    Pool pool = {0};
    json_t *root = json_object();
    add_count(root, "format", SUMMARY_FORMAT);
    add_number(root, "budget_s", run_budget_s(run));
    add_null(root, "gate");
    add_names(root, "notes", &run->results.notes);
    put_laws(&pool, root, run);
    json_t *sweeps_list = add_list(root, "sweeps");
    for (size_t i = 0; i < summary->sweep_count; i++)
        put_planned(&pool, sweeps_list, run, summary->sweeps[i].sweep, &summary->sweeps[i]);
    json_t *grids_list = add_list(root, "grids");
    for (size_t i = 0; i < summary->grid_count; i++)
        put_planned(&pool, grids_list, run, summary->grids[i].sweep, NULL);
    summary_json_studies(&pool, root, summary);
    members_print(out, root);
    pool_free(&pool);
}
