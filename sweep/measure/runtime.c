#include "measure/runtime.h"

#include "plan/plan.h"
#include "profile/profilers.h"

/* Long enough for the work to outweigh any runtime's start-up. */
static const double longest_trial_s = 1;
static const double longest_trial_under_load_s = 3;
static const double least_step = 4;

static bool has_rivals(const Names *programs) {
    for (size_t i = 0; programs->count > 1 && i < programs->count; i++)
        if (profilers_for_program(programs->items[i]))
            return true;
    return false;
}

/* NULL unless the busiest program is a runtime. At a small size its start-up may outweigh a simulator that it
 * only launches, so a job that runs other programs too is tried at larger ones. */
static bool find_runtime(Session *session, const Sweep *sweep, const Profiler **found, Error *error) {
    Sweep tried = {.name = sweep->name, .kind = SWEEP_CURVE};
    const Names *programs = &session->files.programs;
    Attempt attempt = PLAIN_ATTEMPT;
    attempt.cut_after_s = longest_trial_s;
    attempt.time_limit_s = longest_trial_under_load_s;
    double last_n = 0;
    for (size_t i = 0; i < sweep->point_count; i++) {
        const double n = sweep->points[i].nominal_n;
        if (n < least_step * last_n && i + 1 < sweep->point_count)
            continue;
        last_n = n;
        session->files.programs = (Names){0};
        Point *point = plan_point(session->pool, session->job, plan_path_followed(session->job, sweep),
                                  &tried, n, error);
        if (!point || !session_sample(session, &tried, point, attempt, KEEP_UNSTORED, error))
            return false;
        const bool has_ended = point->total.count > 0;
        if (programs->count > 0 && (has_ended || i == 0))
            *found = profilers_for_program(programs->items[0]);
        if (!has_ended || !has_rivals(programs))
            break;
    }
    return true;
}

bool runtime_is_open(const Config *config, const Run *run) {
    return run->plan.kind == RUN_WHY && config->target.command.text && !config->profile.with.text &&
           !config->profile.command.text && !metrics[run->results.sweeps->metric].is_sampled;
}

/* NULL if it has none, or has been measured before. */
static const Sweep *first_profiled(const Run *run) {
    const Sweep *first = NULL;
    for (const Sweep *sweep = run->results.sweeps + run->results.sweep_count;
         sweep-- > run->results.sweeps;) {
        if (sweep->point_count > 0 && point_attempts(sweep->points) > 0)
            return NULL;
        first = metrics[sweep->metric].is_profiled ? sweep : first;
    }
    return first;
}

bool runtime_choose(Session *session, Error *error) {
    Run *run = session->run;
    const Config *config = session->job->config;
    const Sweep *sweep = first_profiled(run);
    const bool is_why = run->plan.kind == RUN_WHY;
    const Profiler *found = NULL;
    if (!sweep || !(is_why ? runtime_is_open(config, run) : config->target.command.text != NULL))
        return true;
    if (!find_runtime(session, sweep, &found, error))
        return false;
    if (!is_why)
        return !found || !found->runtime.has_jit ||
               fail_setting(
                   error, config, config->measure.metric,
                   "metric: the job runs on %s, whose instructions depend on when its JIT compiles, "
                   "and so cannot be counted. Use 'metric = time'; 'simsweep why' names the function",
                   found->runtime.name);
    if (found && sweep->metric == METRIC_HEAP && found != &python_profiler)
        return fail_input(error,
                          "the job runs on %s, whose own heap no profiler here can see into. 'simsweep run' "
                          "still predicts its resident memory",
                          found->runtime.name);
    found = found && sweep->metric == METRIC_HEAP ? &tracemalloc_profiler : found;
    found = found ? found : profilers_find(run->plan.profiler);
    run->plan.profiler = found->name;
    for (size_t i = 0; i < run->results.sweep_count; i++)
        sweep_set_metric(&run->results.sweeps[i], found->metric);
    return (!found->check || found->check(session->pool, error)) && store_save(session->store, run, error);
}
