/* The JSON summary of a run, and of a plan. */
#include "report/export/json.h"

#include "report/report.h"

#include <math.h>

static void put_machine(Emitter *emitter, const Machine *machine) {
    static const char *const cache_keys[] = {"l1d_bytes", "l2_bytes", "l3_bytes"};
    emit_open(emitter, "machine", '{');
    emit_text(emitter, "node", machine->node);
    emit_text(emitter, "cpu_model", machine->cpu_model);
    emit_text(emitter, "kernel", machine->kernel);
    emit_number(emitter, "cpu_count", machine->cpu_count);
    emit_text(emitter, "allowed_cpus", machine->allowed_cpus);
    emit_text(emitter, "pinned_cpus", machine->pinned_cpus);
    for (size_t i = 0; i < COUNT_OF(cache_keys); i++)
        emit_number(emitter, cache_keys[i], machine->cache_bytes[i]);
    emit_close(emitter, '}');
}

void summary_json_provenance(Emitter *emitter, const Run *run) {
    emit_number(emitter, "budget_s", run_budget_s(run));
    emit_text(emitter, "kind", run_kind_names[run->plan.kind]);
    emit_text(emitter, "title", run->plan.title);
    emit_text(emitter, "target", run->plan.target);
    emit_text(emitter, "clock", run->plan.clock);
    emit_flag(emitter, "per_tick", run->plan.is_per_tick);
    emit_flag(emitter, "complete", run->results.is_complete);
    emit_flag(emitter, "only_means", run->results.has_only_means);
    emit_text(emitter, "started", run->provenance.started);
    emit_text(emitter, "build", run->provenance.build);
    put_machine(emitter, &run->provenance.machine);
}

static void put_claim(Pool *pool, Emitter *emitter, const Claim *claim) {
    emit_open(emitter, NULL, '{');
    emit_text(emitter, "name", claim->name);
    emit_text(emitter, "verdict", verdict_names[claim->verdict]);
    emit_number(emitter, "limit", claim->limit);
    emit_estimate(emitter, "measured", claim->measured);
    emit_flag(emitter, "lower_bound", claim->is_lower_bound);
    emit_number(emitter, "mean_s", claim->mean_s);
    emit_number(emitter, "unimpeded_s", claim->unimpeded_s);
    emit_count(emitter, "samples", claim->samples);
    emit_text(emitter, "reason", phrase_claim(pool, claim));
    emit_text(emitter, "failure", claim->failure);
    emit_close(emitter, '}');
}

static void put_gate(Pool *pool, Emitter *emitter, const Gate *gate) {
    if (!gate) {
        emit_null(emitter, "gate");
        return;
    }
    emit_open(emitter, "gate", '{');
    emit_text(emitter, "verdict", verdict_names[gate->verdict]);
    emit_number(emitter, "n", gate->n);
    emit_number(emitter, "min_s", gate->min_s);
    emit_text(emitter, "binding_system", gate->binding_system);
    emit_text(emitter, "reason", phrase_gate(pool, gate));
    emit_open(emitter, "claims", '[');
    for (size_t i = 0; i < gate->claim_count; i++)
        put_claim(pool, emitter, &gate->claims[i]);
    emit_close(emitter, ']');
    emit_close(emitter, '}');
}

static void put_laws(Pool *pool, Emitter *emitter, const Run *run) {
    emit_open(emitter, "observed", '[');
    for (size_t i = 0; i < run->plan.law_count; i++) {
        const ObservedLaw *law = &run->plan.laws[i];
        emit_open_line(emitter, NULL, '{');
        emit_text(emitter, "name", law->name);
        emit_text(emitter, "formula", phrase_law_formula(pool, law));
        emit_number(emitter, "offset", law->offset);
        emit_number(emitter, "factor", law->factor);
        emit_number(emitter, "exponent", law->exponent);
        emit_number(emitter, "r_squared", law->r_squared);
        emit_number(emitter, "scatter", law->scatter);
        emit_number(emitter, "low_n", law->low_n);
        emit_number(emitter, "high_n", law->high_n);
        emit_count(emitter, "rows", law->rows);
        emit_close(emitter, '}');
    }
    emit_close(emitter, ']');
}

static void put_sweep(Emitter *emitter, const char *key, const Run *run, const SweepSummary *sweep) {
    if (!sweep) {
        emit_null(emitter, key);
        return;
    }
    emit_open(emitter, key, '{');
    summary_json_sweep(emitter, run, sweep);
    emit_close(emitter, '}');
}

void report_json(FILE *out, const Summary *summary) {
    const Run *run = summary->run;
    Pool pool = {0};
    Emitter emitter = {.out = out};
    emit_open(&emitter, NULL, '{');
    emit_count(&emitter, "format", SUMMARY_FORMAT);
    summary_json_provenance(&emitter, run);
    put_gate(&pool, &emitter, summary->gate);
    emit_count(&emitter, "failed_points", summary->failed_points);
    summary_json_phrases(&emitter, "notes", phrase_run_notes(&pool, run));
    put_laws(&pool, &emitter, run);
    emit_open(&emitter, "sweeps", '[');
    for (size_t i = 0; i < summary->sweep_count; i++)
        put_sweep(&emitter, NULL, run, &summary->sweeps[i]);
    emit_close(&emitter, ']');
    put_sweep(&emitter, "production", run, summary->reference);
    emit_open(&emitter, "grids", '[');
    for (size_t i = 0; i < summary->grid_count; i++) {
        emit_open(&emitter, NULL, '{');
        summary_json_grid(&emitter, &summary->grids[i]);
        emit_close(&emitter, '}');
    }
    emit_close(&emitter, ']');
    emit_close(&emitter, '}');
    pool_free(&pool);
}

/* A grid has no curve, and so no axis. */
static void put_planned(Emitter *emitter, const Run *run, const Sweep *sweep, const SweepSummary *curve) {
    emit_open(emitter, NULL, '{');
    emit_text(emitter, "name", sweep->name);
    if (curve)
        summary_json_axis(emitter, run, curve);
    emit_open(emitter, "points", '[');
    for (size_t i = 0; i < sweep->point_count; i++) {
        emit_open_line(emitter, NULL, '{');
        emit_number(emitter, "n", sweep->points[i].n);
        emit_values(emitter, "params", &sweep->points[i].parameters);
        emit_close(emitter, '}');
    }
    emit_close(emitter, ']');
    emit_close(emitter, '}');
}

void report_plan_json(FILE *out, const Summary *summary) {
    const Run *run = summary->run;
    Pool pool = {0};
    Emitter emitter = {.out = out};
    emit_open(&emitter, NULL, '{');
    emit_count(&emitter, "format", SUMMARY_FORMAT);
    emit_number(&emitter, "budget_s", run_budget_s(run));
    emit_null(&emitter, "gate");
    emit_names(&emitter, "notes", &run->results.notes);
    put_laws(&pool, &emitter, run);
    emit_open(&emitter, "sweeps", '[');
    for (size_t i = 0; i < summary->sweep_count; i++)
        put_planned(&emitter, run, summary->sweeps[i].sweep, &summary->sweeps[i]);
    emit_close(&emitter, ']');
    emit_open(&emitter, "grids", '[');
    for (size_t i = 0; i < summary->grid_count; i++)
        put_planned(&emitter, run, summary->grids[i].sweep, NULL);
    emit_close(&emitter, ']');
    emit_close(&emitter, '}');
    pool_free(&pool);
}
