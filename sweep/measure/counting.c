#include "measure/counting.h"

#include "measure/rounds.h"
#include "measure/sizes.h"
#include "plan/plan.h"
#include "profile/profilers.h"

static bool read_metric(Pool *pool, const Config *config, bool *is_counted, Error *error) {
    const Setting metric = config->measure.metric;
    Names names = {0};
    names_add(pool, &names, metrics[METRIC_TIME].name);
    names_add(pool, &names, metrics[METRIC_INSTRUCTIONS].name);
    *is_counted = text_equal(metric.text, metrics[METRIC_INSTRUCTIONS].name);
    return !metric.text || names_have(&names, metric.text) ||
           fail_setting(error, config, metric, "metric: found '%.80s'; %s", metric.text,
                        names_suggest(pool, &names, metric.text));
}

/* Elsewhere than in a run of counts, the config's repetitions are meant for times. */
static size_t repetitions_of(const Config *config, const Run *run, MetricId metric) {
    const Setting repetitions = config->measure.repetitions;
    return metrics[metric].is_sampled || (repetitions.text && run->plan.kind == RUN_SWEEP)
               ? (size_t)repetitions.number
               : 1;
}

bool counting_plan(Pool *pool, const Config *config, Run *run, Error *error) {
    bool is_counted;
    const Profiler *profiler = profilers_choose(pool, config, error);
    if (!profiler || !read_metric(pool, config, &is_counted, error))
        return false;
    /* A budget is in time, so a search for the ceiling and a gate's run at production's size are timed. */
    if (run->plan.kind != RUN_WHY && (!is_counted || run->plan.kind == RUN_CEILING))
        return true;
    const Setting *open = plan_open_range(config);
    if (open && run->plan.kind == RUN_SWEEP)
        return fail_setting(error, config, *open, "n: a count meets no budget, so give the range a top");
    profiler = run->plan.kind == RUN_WHY ? profiler : &callgrind_profiler;
    FOR_EACH (Sweep, sweep, run->results.sweeps, run->results.sweep_count) {
        if (sweep->kind == SWEEP_GRID || sweep->axis.kind != AXIS_OF_SIZE)
            return fail_setting(error, config, config->measure.metric,
                                "metric: '%.80s' can only be timed; move it to a config of its own",
                                sweep->name);
        if (sweep->kind != SWEEP_GATE) {
            sweep_set_metric(sweep, profiler->metric);
            run->plan.profiler = profiler->name;
        }
    }
    if (run_is_profiled(run)) {
        run->plan.repetitions = repetitions_of(config, run, profiler->metric);
        run->plan.is_per_tick = config->target.plugin.text && profiler->metric == METRIC_INSTRUCTIONS;
    }
    return true;
}

bool counting_check(Pool *pool, const Run *run, Error *error) {
    const Profiler *profiler = profilers_find(run->plan.profiler);
    if (!profiler)
        return !run->plan.profiler || fail_input(error, "unknown profiler '%.80s'", run->plan.profiler);
    return !profiler->check || profiler->check(pool, error);
}

bool counting_measure(Session *session, Error *error) {
    const Results *results = &session->run->results;
    if (session->run->plan.kind == RUN_WHY)
        return sizes_measure(session, error);
    Slots slots = {0};
    FOR_EACH (Sweep, sweep, results->sweeps, results->sweep_count)
        if (metrics[sweep->metric].is_profiled)
            slots_add_sweep(&slots, session, sweep);
    return slots.count == 0 ||
           rounds_run(&slots, repetitions_of(session->job->config, session->run, slots.items->sweep->metric),
                      error);
}
