#include "cli/commands.h"

#include "cli/inputs.h"
#include "cli/outputs.h"
#include "measure/experiment.h"
#include "plan/plan.h"

#include <math.h>

/* The config's budget fills in for one that the results and the flags lack. */
static bool attach_production(Pool *pool, const char *file, Run *run, Error *error) {
    Experiment *experiment = pool_alloc(pool, 1, sizeof *experiment);
    if (!config_read(pool, file, &experiment->config, error) ||
        !experiment_prepare(pool, experiment, error) ||
        !plan_attach_production(pool, &experiment->job, run, error))
        return false;
    if (isnan(run_budget_s(run)))
        run->plan.budget.limits[METRIC_TIME] = experiment->config.budget.time.number;
    if (isnan(run->plan.budget.at))
        run->plan.budget.at = experiment->config.budget.at.number;
    return true;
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
    const Summary *summary = summarise(pool, &run);
    outputs_print(options, summary);
    const char *folder = options->values[OPTION_OUT];
    return outputs_export(options, summary, error) &&
           (!folder || outputs_draw(pool, options, summary, folder, &(PlotOptions){.folder = folder}, error));
}

ExitStatus command_report(Pool *pool, const Options *options, Error *error) {
    return report(pool, options, error) ? STATUS_OK : error->status;
}
