#include "cli/commands.h"

#include "base/files.h"
#include "cli/github.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "measure/experiment.h"
#include "report/report.h"

#include <stdlib.h>

static bool write_junit(const char *path, const Summary *summary, GateRules rules, Error *error) {
    if (!path)
        return true;
    OutputFile file;
    if (!files_create(&file, path, error))
        return false;
    report_junit(file.stream, summary, rules);
    return files_commit(&file, error);
}

static bool tell_github(const Options *options, const Summary *summary, GateRules rules, Error *error) {
    if (!github_is_running())
        return true;
    FILE *log = github_unguarded(options->values[OPTION_JSON] ? stderr : stdout);
    report_github_annotations(log, summary, rules);
    fflush(log);
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    if (!path || !*path)
        return true;
    OutputFile file;
    if (!files_append(&file, path, error))
        return false;
    report_markdown(file.stream, summary);
    return files_commit(&file, error);
}

ExitStatus command_gate(Pool *pool, const Options *options, Error *error) {
    Experiment experiment = {0};
    const bool measured = inputs_config(pool, options, &experiment.config, error) &&
                          experiment_plan(pool, &experiment, RUN_GATE, error) &&
                          outputs_check(pool, options, error) &&
                          experiment_create(pool, &experiment, options->values[OPTION_OUT], error) &&
                          experiment_measure(&experiment, error);
    const char *folder = measured ? store_folder(experiment.session.store) : NULL;
    experiment_close(&experiment);
    if (!measured)
        return error->status;

    const Summary *summary = summarise(pool, &experiment.run);
    const GateRules rules = {options->values[OPTION_STRICT] != NULL, options->values[OPTION_FLIP] != NULL};
    report_gate_line(options->values[OPTION_JSON] ? stderr : stdout, summary);
    if (options->values[OPTION_JSON])
        report_json(stdout, summary);
    fflush(stdout);
    report_warnings(stderr, summary);
    const PlotOptions plots = {.folder = outputs_plot_folder(pool, options, folder)};
    if (!write_junit(options->values[OPTION_JUNIT], summary, rules, error) ||
        !outputs_export(options, summary, error) || !tell_github(options, summary, rules, error) ||
        !outputs_draw(pool, options, summary, folder, &plots, error))
        return error->status;
    return outcome_status(summary->gate->verdict, rules);
}
