#include "cli/commands.h"

#include "analyse/compare/compare.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "measure/experiment.h"
#include "plan/plan.h"

#include <libgen.h>
#include <math.h>
#include <string.h>

/* The config's budget fills in for one that the results and the flags lack. */
static bool attach_production(Pool *pool, const char *file, Run *run, Error *error) {
    Experiment *experiment = pool_alloc(pool, 1, sizeof *experiment);
    if (!config_read(pool, file, &experiment->config, error) ||
        !experiment_prepare(pool, experiment, error) ||
        !plan_attach_production(pool, &experiment->job, run, error))
        return false;
    if (isnan(run_budget_s(run)))
        run->plan.budget.limits[METRIC_TIME] = experiment->config.budget.time.number;
    if (isnan(run->plan.budget.limits[METRIC_MEMORY]))
        run->plan.budget.limits[METRIC_MEMORY] = experiment->config.budget.memory.number;
    if (isnan(run->plan.budget.at))
        run->plan.budget.at = experiment->config.budget.at.number;
    return true;
}

/* With the verdict that gate --against gave, if the folder holds its sides. */
static const Summary *summarise_stored(Pool *pool, const char *path, const Run *run) {
    Run *sides = pool_alloc(pool, SIDES, sizeof *sides);
    const Provenance *own = &run->provenance;
    const Provenance *b = &sides[SIDE_B].provenance;
    const char *folder = files_is_folder(path) ? path : dirname(pool_copy(pool, path));
    if (!own->started || !store_load_sides(pool, folder, &sides[SIDE_A], &sides[SIDE_B]) ||
        isnan(sides[SIDE_B].plan.budget.max_slowdown))
        return summarise(pool, run);
    if (own->turns.id && sides[SIDE_A].results.sweep_count > 0)
        return compare_as_gate(pool, NULL, &sides[SIDE_A], run);
    /* The run for the other claims comes first, so sides that are older are left over from another gate. */
    const bool is_same_gate = run->plan.kind == RUN_GATE && text_equal(own->config_text, b->config_text) &&
                              b->started && strcmp(own->started, b->started) <= 0;
    const Summary *summary = summarise(pool, run);
    return is_same_gate ? compare_as_gate(pool, summary, &sides[SIDE_A], &sides[SIDE_B]) : summary;
}

static bool report(Pool *pool, const Options *options, Error *error) {
    if (options->operands.count == 0)
        return fail_input(error, "expected 'simsweep report DIR' or 'simsweep report FILE'");
    const char *production = options->values[OPTION_PRODUCTION];
    Run run;
    if (!inputs_results(pool, options, options->operands.items[0], &run, error) ||
        (production && !attach_production(pool, production, &run, error)) ||
        !outputs_check(pool, options, error))
        return false;
    const Summary *summary = summarise_stored(pool, options->operands.items[0], &run);
    outputs_print(options, summary);
    const char *folder = options->values[OPTION_OUT];
    return outputs_export(options, summary, error) &&
           (!folder || outputs_draw(pool, options, summary, folder, &(PlotOptions){.folder = folder}, error));
}

ExitStatus command_report(Pool *pool, const Options *options, Error *error) {
    return report(pool, options, error) ? STATUS_OK : error->status;
}
