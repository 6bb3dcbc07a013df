#include "cli/commands.h"

#include "base/files.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "measure/experiment.h"
#include "measure/progress.h"
#include "measure/rounds.h"
#include "report/report.h"

#include <string.h>
#include <sys/stat.h>

enum { SIDES = 2, SNIFFED_BYTES = 1 << 20 };

typedef struct {
    Experiment experiments[SIDES];
    Session sessions[SIDES]; /* of the sides that are configs */
    size_t session_count;
    const char *run_folder; /* of the last of those */
} Contest;

/* A pipe can be read only once, so it is taken for results. */
static bool is_config(const char *path) {
    const char *ending = strrchr(path, '.');
    struct stat file;
    bool is_found = text_equal(ending, ".ini");
    FILE *stream = !is_found && stat(path, &file) == 0 && S_ISREG(file.st_mode) ? fopen(path, "re") : NULL;
    for (char line[256];
         stream && !is_found && ftell(stream) < SNIFFED_BYTES && fgets(line, sizeof line, stream);)
        is_found = text_after(line + strspn(line, " \t\xEF\xBB\xBF"), "[target]") != NULL;
    if (stream)
        fclose(stream);
    return is_found;
}

static bool read_side(Pool *pool, const Options *options, const char *path, Experiment *experiment,
                      Error *error) {
    if (!is_config(path))
        return inputs_results(pool, options, path, &experiment->run, error);
    Config *config = &experiment->config;
    if (!inputs_config_file(pool, options, path, config, error))
        return false;
    if (!config->measure.repetitions.text)
        config->measure.repetitions.number = COMPARE_REPETITIONS;
    const bool is_only_gate = config->sweep_count == 0 && config->budget.at.text;
    return experiment_plan(pool, experiment, is_only_gate ? RUN_GATE : RUN_SWEEP, error);
}

static bool open_sides(Pool *pool, const Options *options, Contest *contest, Error *error) {
    Experiment *experiments = contest->experiments;
    const size_t repetitions = experiments[0].run.plan.repetitions > experiments[1].run.plan.repetitions
                                   ? experiments[0].run.plan.repetitions
                                   : experiments[1].run.plan.repetitions;
    for (size_t side = 0; side < SIDES; side++) {
        Experiment *experiment = &experiments[side];
        if (!experiment->config.text)
            continue;
        /* Both sides get the same CPUs and the same number of turns. */
        experiment->topology = experiments[0].topology;
        if (experiments[1 - side].config.text)
            experiment->run.plan.repetitions = repetitions;
        const char *out = options->values[OPTION_OUT];
        if (!experiment_create(pool, experiment, out ? files_join(pool, out, side == 0 ? "a" : "b") : NULL,
                               error))
            return false;
        contest->run_folder = store_folder(experiment->session.store);
        if (!experiment_open_target(experiment, contest->run_folder, ".work", error))
            return false;
        contest->sessions[contest->session_count++] = experiment->session;
    }
    return true;
}

static bool measure(Pool *pool, const Options *options, Contest *contest, Error *error) {
    if (!open_sides(pool, options, contest, error))
        return false;
    if (contest->session_count == 0)
        return true;
    Slots slots = slots_of_sessions(pool, contest->sessions, contest->session_count);
    bool ok = rounds_run(&slots, contest->sessions[0].run->plan.repetitions, error);
    progress_clear();
    for (Experiment *experiment = contest->experiments; ok && experiment < contest->experiments + SIDES;
         experiment++) {
        if (experiment->session.store) {
            ok = experiment_complete(experiment, error);
            fprintf(stderr, "Samples:  %s\n", store_folder(experiment->session.store));
        }
    }
    return ok;
}

static bool publish(Pool *pool, const Options *options, const Contest *contest, const Comparison *comparison,
                    Error *error) {
    (options->values[OPTION_JSON] ? report_comparison_json : report_comparison_terminal)(stdout, comparison);
    fflush(stdout);
    if (options->values[OPTION_MARKDOWN]) {
        OutputFile file;
        if (!files_create(&file, options->values[OPTION_MARKDOWN], error))
            return false;
        report_comparison_markdown(file.stream, comparison);
        if (!files_commit(&file, error))
            return false;
    }
    const char *folder = options->values[OPTION_OUT];
    if (!folder && contest->run_folder)
        folder = outputs_plot_folder(pool, options, contest->run_folder);
    if (!folder || options->values[OPTION_NO_PLOTS])
        return true;
    PlotResult result;
    if (!plots_draw_comparison(pool, comparison, &(PlotOptions){.folder = folder}, &result, error))
        return false;
    outputs_mention_plots(&result, folder, error);
    return true;
}

ExitStatus command_compare(Pool *pool, const Options *options, Error *error) {
    Contest contest = {0};
    bool ok =
        options->operands.count == SIDES ||
        fail_input(
            error,
            "expected 'simsweep compare A B', where each is a run's folder, a results file or a config");
    for (size_t side = 0; ok && side < SIDES; side++)
        ok = read_side(pool, options, options->operands.items[side], &contest.experiments[side], error);
    ok = ok && outputs_check(pool, options, error) && measure(pool, options, &contest, error);
    for (size_t side = 0; side < SIDES; side++)
        experiment_close(&contest.experiments[side]);
    if (!ok)
        return error->status;

    const Summary *summaries[SIDES] = {summarise(pool, &contest.experiments[0].run),
                                       summarise(pool, &contest.experiments[1].run)};
    Comparison *comparison = compare_runs(pool, summaries[0], summaries[1], contest.session_count == SIDES);
    ExitStatus status = STATUS_OK;
    for (size_t side = 0; side < SIDES; side++) {
        const char *label = options->operands.items[side];
        comparison->labels[side] = text_printable(pool, label, strlen(label));
        if (contest.experiments[side].config.text && summaries[side]->failed_points > 0) {
            report_warnings(stderr, summaries[side]);
            status = STATUS_BROKEN;
        }
    }
    return publish(pool, options, &contest, comparison, error) ? status : error->status;
}
