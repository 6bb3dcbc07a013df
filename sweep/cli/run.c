/* run, ceiling, why and knobs. */
#include "cli/commands.h"

#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/why.h"
#include "config/command_line.h"
#include "measure/reference.h"
#include "measure/resume.h"
#include "measure/slurm/cluster.h"
#include "measure/slurm/flags.h"
#include "target/build.h"

static bool check_resume_flags(const Options *options, Error *error) {
    for (OptionId option = 0; option < OPTION_COUNT; option++)
        if (options->values[option] && (option < OPTION_RESUME || option == OPTION_OUT))
            return fail_input(error, "--resume goes on as the run began, so it takes no --%s",
                              option_specs[option].name);
    return options->target_words.count == 0 ||
           fail_input(error, "--resume goes on with the run's own command; leave out what follows --");
}

static bool start(Pool *pool, const Options *options, RunKind kind, bool is_on_cluster,
                  Experiment *experiment, Error *error) {
    if (options->values[OPTION_DETACH] && !is_on_cluster)
        return fail_input(error, "--detach needs --slurm");
    const char *resumed = options->values[OPTION_RESUME];
    const bool measures_all = options->values[OPTION_ALL] != NULL;
    if (resumed) {
        const char *file = options->operands.count ? options->operands.items[0] : NULL;
        inputs_recall_secrets(resumed, file);
        return check_resume_flags(options, error) &&
               resume_open(pool, experiment, resumed, file, (Resuming){is_on_cluster, measures_all}, error);
    }
    if (!inputs_config(pool, options, &experiment->config, error) ||
        !target_build(pool, &experiment->config, NULL, error) ||
        !experiment_plan(pool, experiment, kind, error) ||
        !(is_on_cluster ? cluster_check(pool, experiment, error)
                        : flags_check_needless(pool, &experiment->job, &experiment->run, error)))
        return false;
    if (is_on_cluster && experiment->run.plan.profiler)
        return fail_input(error, "counts are the same on any node, so take them here, without --slurm");
    if (kind == RUN_SWEEP && !is_on_cluster)
        experiment_plan_climb(pool, experiment, measures_all);
    else if (kind == RUN_SWEEP)
        reference_plan(pool, &experiment->job, &experiment->run);
    else if (kind == RUN_KNOBS)
        experiment->run.plan.skips_sizes = !measures_all;
    return experiment_create(pool, experiment, options->values[OPTION_OUT], error);
}

/* The report comes from the stored files, so that `simsweep report` gives the same one. */
static ExitStatus publish(Pool *pool, const Options *options, const char *folder, Error *error) {
    Run *run = pool_alloc(pool, 1, sizeof *run);
    if (!store_load(pool, folder, run, error))
        return error->status = STATUS_BROKEN;
    const Summary *summary = summarise(pool, run);
    outputs_print(options, summary);
    fprintf(stderr, "Samples:  %s\n", folder);
    const PlotOptions plots = {.folder = outputs_plot_folder(pool, options, folder)};
    if (!outputs_export(options, summary, error) ||
        !outputs_draw(pool, options, summary, folder, &plots, error))
        return error->status;
    why_suggest(pool, options, summary);
    knobs_suggest(pool, options, summary);
    return summary->failed_points > 0 ? STATUS_BROKEN : STATUS_OK;
}

static ExitStatus measure_and_publish(Pool *pool, const Options *options, RunKind kind, Error *error) {
    const char *resumed = options->values[OPTION_RESUME];
    const bool is_on_cluster = options->values[OPTION_SLURM] || (resumed && cluster_has_run(pool, resumed));
    const bool detaches = options->values[OPTION_DETACH] != NULL;
    Experiment experiment = {0};
    if (!outputs_check(pool, options, error) ||
        !start(pool, options, kind, is_on_cluster, &experiment, error)) {
        experiment_close(&experiment);
        return error->status;
    }
    const char *folder = store_folder(experiment.session.store);
    const char *again = pool_format(pool, "simsweep %s --resume %s", command_specs[options->command].name,
                                    command_line_quote(pool, folder));
    Error stop;
    const bool measured = is_on_cluster ? cluster_measure(&experiment, detaches, &stop)
                                        : experiment_measure(&experiment, &stop);
    experiment_close(&experiment);
    if (measured && !experiment.run.results.is_complete) {
        fprintf(stderr, "Slurm has the jobs. Collect them with: %s\n", again);
        return STATUS_OK;
    }
    if (!measured && kind == RUN_WHY) {
        const Sweep *first = experiment.run.results.sweeps;
        if (first->point_count > 0 && point_attempts(first->points) > 0)
            publish(pool, options, folder, error);
        *error = stop;
        return error->status;
    }
    const ExitStatus status = publish(pool, options, folder, error);
    if (measured)
        return status;
    error_set(error, stop.status, "%s\nWhat was measured is kept. Finish the run with: %s", stop.message,
              again);
    return error->status;
}

ExitStatus command_run(Pool *pool, const Options *options, Error *error) {
    return measure_and_publish(pool, options, RUN_SWEEP, error);
}

ExitStatus command_ceiling(Pool *pool, const Options *options, Error *error) {
    return measure_and_publish(pool, options, RUN_CEILING, error);
}

ExitStatus command_why(Pool *pool, const Options *options, Error *error) {
    return measure_and_publish(pool, options, RUN_WHY, error);
}

ExitStatus command_knobs(Pool *pool, const Options *options, Error *error) {
    return measure_and_publish(pool, options, RUN_KNOBS, error);
}

ExitStatus command_task(Pool *pool, const Options *options, Error *error) {
    if (options->operands.count < 2) {
        error_set(error, STATUS_BAD_INPUT, "task is for Slurm to run; use 'simsweep run --slurm'");
        return error->status;
    }
    inputs_recall_secrets(options->operands.items[0], NULL);
    cluster_run_task(pool, options->operands.items[0], options->operands.items[1], error);
    return error->status;
}
