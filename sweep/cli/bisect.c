#include "cli/commands.h"

#include "base/files.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "measure/versus/bisect.h"
#include "plan/plan.h"
#include "report/history.h"

#include <string.h>

static bool read_config(Pool *pool, const Options *options, Config *config, Error *error) {
    if (options->operands.count != 2)
        return fail_input(error, "expected 'simsweep bisect CONFIG A..B', where A is good and B is bad");
    if (!inputs_config_file(pool, options, options->operands.items[0], config, error))
        return false;
    return config->budget.max_slowdown.text || plan_has_own_claims(config) ||
           fail_at(error, config->file, 0,
                   "found no claim for a commit to fail; add a line such as 'max_slowdown = 5%%' to "
                   "[budget], or give --max-slowdown 5%%");
}

static bool search(Pool *pool, const Options *options, const Config *config, Bisection *bisection,
                   Error *error) {
    Builds builds = {0};
    Revisions range = {0};
    bool ok = builds_open(pool, config, &builds, error) &&
              git_range(pool, &builds.repository, options->operands.items[1], &range, error);
    *bisection =
        (Bisection){.title = config->report.title.text ? config->report.title.text : basename(config->file)};
    for (size_t i = 0; i < range.count; i++)
        POOL_APPEND(pool, bisection->suspects, bisection->count)->revision = range.items[i];
    const char *out = options->values[OPTION_OUT];
    ok = ok && bisect_search(pool, &builds, bisection, out ? out : builds.temporary.folder, error);
    builds_close(&builds);
    return ok;
}

static bool write_markdown(const char *path, const Bisection *bisection, Error *error) {
    OutputFile file;
    if (!files_create(&file, path, error))
        return false;
    report_bisection_markdown(file.stream, bisection);
    return files_commit(&file, error);
}

ExitStatus command_bisect(Pool *pool, const Options *options, Error *error) {
    Config config;
    Bisection bisection;
    if (!read_config(pool, options, &config, error) || !outputs_check(pool, options, error) ||
        !search(pool, options, &config, &bisection, error))
        return error->status;
    (options->values[OPTION_JSON] ? report_bisection_json : report_bisection_terminal)(stdout, &bisection);
    const char *markdown = options->values[OPTION_MARKDOWN];
    return markdown && !write_markdown(markdown, &bisection, error) ? error->status
                                                                    : bisection_status(&bisection);
}
