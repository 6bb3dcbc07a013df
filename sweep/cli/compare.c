#include "cli/commands.h"

#include "analyse/compare/slowdown.h"
#include "base/files.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/verdicts.h"
#include "measure/versus/pair.h"
#include "measure/versus/sides.h"
#include "plan/plan.h"
#include "report/report.h"

#include <string.h>
#include <sys/stat.h>

enum { SNIFFED_BYTES = 1 << 20 };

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

static bool read_side(Pool *pool, const Options *options, const char *path, Build *build,
                      Experiment *experiment, Error *error) {
    if (!is_config(path))
        return inputs_results(pool, options, path, &experiment->run, error);
    Config *config = &experiment->config;
    if (!inputs_config_file(pool, options, path, config, error))
        return false;
    if (!config->measure.repetitions.text)
        config->measure.repetitions.number = COMPARE_REPETITIONS;
    build->config = *config;
    return sides_build(pool, build, error) && experiment_plan(pool, experiment, plan_kind_for(config), error);
}

/* The flag's, or else B's own. NaN if there is none. */
static bool read_limit(Pool *pool, const Options *options, const Run *b, double *limit, Error *error) {
    *limit = b->plan.budget.max_slowdown;
    if (!inputs_max_slowdown(pool, options, limit, error))
        return false;
    const bool is_gated =
        options->values[OPTION_STRICT] || options->values[OPTION_FLIP] || options->values[OPTION_JUNIT];
    return !is_gated || !isnan(*limit) ||
           fail_input(error, "--strict, --flip and --junit need a claim to check; give --max-slowdown 5%%");
}

static bool publish(Pool *pool, const Options *options, const ExperimentPair *pair,
                    const Comparison *comparison, Error *error) {
    if (options->values[OPTION_JSON])
        report_comparison_json(stdout, comparison);
    else
        (options->values[OPTION_FULL] ? report_comparison_terminal_full
                                      : report_comparison_terminal)(stdout, comparison);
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
    const char *run_folder = pair->folders[pair->folders[SIDE_B] ? SIDE_B : SIDE_A];
    if (!folder && run_folder)
        folder = outputs_plot_folder(pool, options, run_folder);
    if (folder && run_is_profiled(comparison->b->run)) {
        OutputFile page;
        if (!outputs_create_page(pool, &page, folder, "comparison.html", error))
            return false;
        report_comparison_html(page.stream, comparison);
        if (!outputs_commit_page(&page, error))
            return false;
    }
    return !folder ||
           outputs_draw_charts(pool, options, charts_of_comparison(pool, comparison, NULL), folder, error);
}

ExitStatus command_compare(Pool *pool, const Options *options, Error *error) {
    Build builds[SIDES] = {0};
    ExperimentPair pair = {.builds = {&builds[SIDE_A], &builds[SIDE_B]}};
    const Experiment *sides = pair.sides;
    double limit = NAN;
    bool ok =
        options->operands.count == SIDES ||
        fail_input(
            error,
            "expected 'simsweep compare A B', where each is a run's folder, a results file or a config");
    for (size_t side = 0; ok && side < SIDES; side++)
        ok = read_side(pool, options, options->operands.items[side], &builds[side], &pair.sides[side], error);
    if (!ok || !compare_check_metrics(&sides[SIDE_A].run, &sides[SIDE_B].run, error) ||
        !read_limit(pool, options, &sides[SIDE_B].run, &limit, error) ||
        !outputs_check(pool, options, error) ||
        !pair_measure(pool, &pair, !isnan(limit), options->values[OPTION_OUT], error))
        return error->status;

    const Summary *summaries[SIDES] = {summarise(pool, &sides[SIDE_A].run),
                                       summarise(pool, &sides[SIDE_B].run)};
    Comparison *comparison = compare_runs(pool, summaries[SIDE_A], summaries[SIDE_B], limit);
    bool has_failed = false;
    for (size_t side = 0; side < SIDES; side++) {
        const char *label = options->operands.items[side];
        comparison->labels[side] = text_printable(pool, label, strlen(label));
        if (pair.folders[side])
            fprintf(stderr, "Samples:  %s\n", pair.folders[side]);
        if (pair.folders[side] && summaries[side]->failed_points > 0) {
            report_warnings(stderr, summaries[side]);
            has_failed = true;
        }
    }
    Summary unjudged = *summaries[SIDE_B];
    unjudged.gate = NULL;
    const Summary *judged = isnan(limit) ? NULL : slowdown_as_claim(pool, &unjudged, comparison);
    comparison->gate = judged ? judged->gate : NULL;
    if (!publish(pool, options, &pair, comparison, error))
        return error->status;
    const ExitStatus status =
        judged ? verdicts_publish(options, suite_of_one(pool, judged, verdicts_rules(options)), error)
               : STATUS_OK;
    return has_failed ? STATUS_BROKEN : status;
}
