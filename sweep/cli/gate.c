#include "cli/commands.h"

#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/verdicts.h"
#include "measure/versus/gate_build.h"
#include "plan/plan.h"
#include "report/report.h"
#include "target/build.h"

static bool check_claims(const Options *options, const Config *config, Error *error) {
    const bool has_limit = config->budget.max_slowdown.text != NULL;
    if (options->values[OPTION_AGAINST])
        return has_limit || fail_at(error, config->file, 0,
                                    "--against needs a limit; add a line such as 'max_slowdown = 5%%' to "
                                    "[budget], or give --max-slowdown 5%%");
    if (has_limit && (options->values[OPTION_MAX_SLOWDOWN] || !plan_has_own_claims(config)))
        return fail_input(error,
                          "max_slowdown is a claim against another commit; name one, as in --against main");
    if (has_limit)
        fputs("simsweep: note: max_slowdown is not checked without --against\n", stderr);
    return true;
}

static bool judge_against(Pool *pool, const Options *options, Build *build, GateResult *result,
                          Error *error) {
    const char *name = options->values[OPTION_AGAINST];
    Builds builds = {0};
    Revision revision;
    Build baseline;
    const bool ok = builds_open(pool, &build->config, &builds, error) &&
                    git_resolve(pool, &builds.repository, name, &revision, error) &&
                    builds_make_working(pool, &builds, build, error) &&
                    builds_make(pool, &builds, revision, &baseline, error) &&
                    (!baseline.failure ||
                     fail_broken(error, "at %s (%.7s), %s", name, revision.commit, baseline.failure)) &&
                    gate_build(pool, build, &baseline, name, options->values[OPTION_OUT], result, error);
    builds_close(&builds);
    return ok;
}

static bool judge(Pool *pool, const Options *options, GateResult *result, Error *error) {
    Build build = {0};
    if (!inputs_config(pool, options, &build.config, error) || !check_claims(options, &build.config, error) ||
        !outputs_check(pool, options, error))
        return false;
    if (options->values[OPTION_AGAINST])
        return judge_against(pool, options, &build, result, error);
    return target_build(pool, &build.config, NULL, error) &&
           gate_build(pool, &build, NULL, NULL, options->values[OPTION_OUT], result, error);
}

ExitStatus command_gate(Pool *pool, const Options *options, Error *error) {
    GateResult result;
    if (!judge(pool, options, &result, error))
        return error->status;
    const Summary *summary = result.summary;
    report_gate_line(options->values[OPTION_JSON] ? stderr : stdout, summary);
    if (options->values[OPTION_JSON])
        report_json(stdout, summary);
    fflush(stdout);
    report_warnings(stderr, summary);
    const PlotOptions plots = {.folder = outputs_plot_folder(pool, options, result.folder)};
    /* A gate should end soon, so gnuplot is not started for curves that the page has. */
    Options drawing = *options;
    if (summary->run->plan.kind == RUN_IN_TURNS)
        drawing.values[OPTION_NO_PLOTS] = "";
    const ExitStatus status = verdicts_publish(options, summary, error);
    if (*error->message || !outputs_export(options, summary, error) ||
        !outputs_draw(pool, &drawing, summary, result.folder, &plots, error))
        return error->status;
    return status;
}
