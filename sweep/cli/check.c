#include "cli/commands.h"

#include "cli/inputs.h"
#include "measure/experiment.h"
#include "plan/plan.h"
#include "report/report.h"

/* A config with no sweep is a gate's, and one with sweeps may hold claims for the gate too. */
static bool plan(Pool *pool, Experiment *experiment, Error *error) {
    const Config *config = &experiment->config;
    if (!experiment_plan(pool, experiment, plan_kind_for(config), error))
        return false;
    const bool has_growth =
        config->budget.max_exponent.text || config->budget.range.text || config->budget.min_efficiency.text;
    const bool is_only_relative = config->budget.max_slowdown.text && !plan_has_own_claims(config);
    return !has_growth ||
           plan_run(pool, &experiment->job, is_only_relative ? RUN_IN_TURNS : RUN_GATE, &(Run){0}, error);
}

ExitStatus command_check(Pool *pool, const Options *options, Error *error) {
    Experiment experiment = {0};
    if (!inputs_config(pool, options, &experiment.config, error) || !plan(pool, &experiment, error))
        return error->status;
    experiment.run.plan.kind = RUN_SWEEP;
    const Summary *summary = summarise(pool, &experiment.run);
    if (options->values[OPTION_JSON]) {
        report_plan_json(stdout, summary);
        report_warnings(stderr, summary);
    } else {
        (options->values[OPTION_FULL] ? report_plan_terminal_full : report_plan_terminal)(stdout, summary);
    }
    for (size_t i = 0; options->values[OPTION_STRICT] && i < summary->sweep_count + summary->study_count; i++)
        if ((summary->sweeps[i].axis.status == AXIS_DIFFERS && !summary->sweeps[i].sweep->is_what_if) ||
            summary->sweeps[i].axis.status == AXIS_UNCHECKED)
            return STATUS_CLAIM_FAILED;
    return STATUS_OK;
}
