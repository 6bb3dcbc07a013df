#include "cli/commands.h"

#include "cli/inputs.h"
#include "cli/outputs.h"
#include "measure/versus/history.h"
#include "report/history.h"
#include "report/selection.h"
#include "store/history.h"

#include <string.h>

enum { USUAL_COMMITS = 30, MOST_COMMITS = 10000 };

static bool choose_commits(Pool *pool, const Options *options, const Builds *builds, History *history,
                           Error *error) {
    double most = USUAL_COMMITS;
    if (options->values[OPTION_COMMITS] &&
        !units_parse_whole(options->values[OPTION_COMMITS], 2, MOST_COMMITS, &most, error)) {
        error_prefix(error, "--commits: ");
        return false;
    }
    Revisions range;
    if (!git_range(pool, &builds->repository, options->operands.items[1], &range, error))
        return false;
    const Indices chosen = select_evenly(pool, range.count, (size_t)most);
    for (size_t i = 0; i < chosen.count; i++)
        POOL_APPEND(pool, history->entries, history->count)->revision = range.items[chosen.items[i]];
    history->range_count = range.count;
    return true;
}

static bool measure(Pool *pool, const Options *options, const char **folder, Error *error) {
    Config config;
    if (!inputs_config_file(pool, options, options->operands.items[0], &config, error))
        return false;
    History history = {.title = config.report.title.text ? config.report.title.text : basename(config.file),
                       .limit = config.budget.max_slowdown.text ? config.budget.max_slowdown.number
                                                                : HISTORY_DEFAULT_LIMIT};
    *folder =
        options->values[OPTION_OUT] ? options->values[OPTION_OUT] : history_default_folder(pool, &config);
    Builds builds = {0};
    bool ok =
        builds_open(pool, &config, &builds, error) && choose_commits(pool, options, &builds, &history, error);
    Error stop;
    if (ok && !history_measure(pool, &builds, &history, *folder, &stop)) {
        error_set(error, stop.status, "%s%s", stop.message,
                  stop.status == STATUS_BROKEN
                      ? "\nWhat was measured is kept. Run the same command again to go on."
                      : "");
        ok = false;
    }
    if (history.is_unseen)
        fputs("simsweep: warning: the job's files were not seen, so it is not known that each commit ran its "
              "own code, and no result will be reused\n",
              stderr);
    builds_close(&builds);
    return ok;
}

static bool write_page(Pool *pool, const Trend *trend, const char *folder, Error *error) {
    OutputFile page;
    if (!outputs_create_page(pool, &page, folder, "report.html", error))
        return false;
    report_history_html(page.stream, trend);
    return outputs_commit_page(&page, error);
}

static bool publish(Pool *pool, const Options *options, const Trend *trend, const char *folder,
                    Error *error) {
    (options->values[OPTION_JSON] ? report_history_json : report_history_terminal)(stdout, trend);
    fflush(stdout);
    if (options->values[OPTION_MARKDOWN]) {
        OutputFile file;
        if (!files_create(&file, options->values[OPTION_MARKDOWN], error))
            return false;
        report_history_markdown(file.stream, trend);
        if (!files_commit(&file, error))
            return false;
    }
    return !folder || (write_page(pool, trend, folder, error) &&
                       outputs_draw_charts(pool, options, charts_of_history(pool, trend),
                                           outputs_plot_folder(pool, options, folder), error));
}

static bool load(Pool *pool, const Options *options, const char *folder, History *history, Error *error) {
    if (!store_load_history(pool, folder, history, error) ||
        !inputs_max_slowdown(pool, options, &history->limit, error))
        return false;
    if (!history->is_in_turns)
        history_order(pool, history);
    for (size_t i = 0; i < history->count; i++)
        if (history->entries[i].run && !inputs_override_budget(pool, options, history->entries[i].run, error))
            return false;
    return true;
}

ExitStatus command_history(Pool *pool, const Options *options, Error *error) {
    const bool is_stored = options->operands.count == 1 && files_is_folder(options->operands.items[0]);
    if (!is_stored && options->operands.count != 2) {
        error_set(error, STATUS_BAD_INPUT,
                  "expected either 'simsweep history CONFIG A..B' or 'simsweep history DIR'");
        return error->status;
    }
    const char *folder = options->operands.items[0];
    History history;
    if (!outputs_check(pool, options, error) || (!is_stored && !measure(pool, options, &folder, error)) ||
        !load(pool, options, folder, &history, error))
        return error->status;
    const Trend *trend = trend_of(pool, &history);
    if (!publish(pool, options, trend, is_stored ? options->values[OPTION_OUT] : folder, error))
        return error->status;
    return !is_stored && trend->failed_count > 0 ? STATUS_BROKEN : STATUS_OK;
}
