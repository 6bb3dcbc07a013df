#include "tests/support/jobs.h"

#include "plan/plan.h"
#include "target/kinds.h"
#include "target/plugin/plugin.h"

#include <simsweep/plugin.h>

static Schema made_up_plugin(Pool *pool) {
    static const char *searches[] = {"binned", "adaptive"};
    static ParameterSchema parameters[] = {
        {"foragers", "", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 400, 0, 1e8, {0}},
        {"targets", "", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 600, 0, 1e8, {0}},
        {"world", "", SIMSWEEP_REAL, SIMSWEEP_WORKLOAD, 50, 1, 1e6, {0}},
        {"search", "", SIMSWEEP_WORD, SIMSWEEP_SETTING, 0, 0, 0, {searches, COUNT_OF(searches)}},
        {"threads", "", SIMSWEEP_INTEGER, SIMSWEEP_THREADS, 1, 1, 64, {0}},
        {"ticks", "", SIMSWEEP_INTEGER, SIMSWEEP_TICKS, 8, 1, 1e6, {0}},
    };
    return (Schema){.name = "made-up",
                    .lists_parameters = true,
                    .is_pinned = true,
                    .is_per_tick = true,
                    .parameters = parameters,
                    .parameter_count = COUNT_OF(parameters),
                    .systems = text_split(pool, "motion,next_event", ',')};
}

bool jobs_plan(Pool *pool, const char *text, RunKind kind, Experiment *experiment, Error *error) {
    *experiment = (Experiment){.schema = made_up_plugin(pool)};
    const Config *config = &experiment->config;
    if (!config_parse(pool, "job.ini", true, "/", text, &experiment->config, error))
        return false;
    if (target_kind(config) != &plugin_kind)
        return experiment_plan(pool, experiment, kind, error);
    return target_check(config, error) &&
           job_prepare(pool, config, &experiment->schema, &experiment->job, error) &&
           plan_run(pool, &experiment->job, kind, &experiment->run, error);
}
