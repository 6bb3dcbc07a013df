#include "model/run.h"

#include <math.h>

const char *const run_kind_names[RUN_KIND_COUNT] = {"run", "ceiling", "gate", "imported",
                                                    "why", "contest", "knobs"};

static Budget budget_blank(void) {
    Budget budget = {.worst_tick_s = NAN,
                     .at = NAN,
                     .at_tick = NAN,
                     .max_exponent = NAN,
                     .min_efficiency = NAN,
                     .max_slowdown = NAN};
    for (MetricId metric = 0; metric < METRIC_COUNT; metric++)
        budget.limits[metric] = NAN;
    return budget;
}

Run run_blank(RunKind kind) {
    return (Run){.plan.kind = kind,
                 .plan.set_repetitions = NAN,
                 .plan.set_warm_ups = NAN,
                 .plan.centre_n = NAN,
                 .plan.budget = budget_blank(),
                 .provenance.machine = {.cpu_count = NAN, .cache_bytes = {NAN, NAN, NAN}}};
}

Sweep *run_add_sweep(Pool *pool, Run *run, const char *name, SweepKind kind) {
    Sweep *sweep = POOL_APPEND(pool, run->results.sweeps, run->results.sweep_count);
    *sweep = (Sweep){
        .name = pool_copy(pool, name), .kind = kind, .axis.label = run->plan.scale, .seeds = run->plan.seeds};
    return sweep;
}

Sweep *run_find_kind(const Run *run, SweepKind kind) {
    for (size_t i = 0; i < run->results.sweep_count; i++)
        if (run->results.sweeps[i].kind == kind)
            return &run->results.sweeps[i];
    return NULL;
}

bool run_has_budget(const Run *run) {
    return !isnan(run_budget_s(run)) || !isnan(run->plan.budget.limits[METRIC_MEMORY]);
}
