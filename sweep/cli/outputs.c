#include "cli/outputs.h"

#include "base/own_files.h"
#include "measure/slurm/cluster.h"
#include "report/export/extrap.h"
#include "report/export/folded.h"
#include "report/report.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef void (*Reporter)(FILE *out, const Summary *summary);

static bool holds_input(Pool *pool, const Options *options, const char *path) {
    const char *name = basename(pool_copy(pool, path));
    const char *resolved = files_resolve(pool, path);
    bool is_input = text_equal(name, "samples.csv") || text_equal(name, "run.json");
    for (size_t i = 0; resolved && i < options->operands.count; i++)
        is_input |= text_equal(resolved, files_resolve(pool, options->operands.items[i]));
    const char *production = options->values[OPTION_PRODUCTION];
    return is_input || (resolved && production && text_equal(resolved, files_resolve(pool, production)));
}

static bool check_slurm_folder(Pool *pool, const Options *options, Error *error) {
    const char *run_folder = options->values[options->values[OPTION_RESUME] ? OPTION_RESUME : OPTION_OUT];
    if (!options->values[OPTION_SLURM] || !run_folder || cluster_has_run(pool, run_folder))
        return true;
    const char *folder = files_join(pool, run_folder, "slurm");
    return access(folder, F_OK) != 0 ||
           fail_input(error,
                      "--slurm would write into %s, which simsweep did not make; choose another folder",
                      folder);
}

bool outputs_check(Pool *pool, const Options *options, Error *error) {
    if (!check_slurm_folder(pool, options, error))
        return false;
    for (OptionId option = OPTION_MARKDOWN; option <= OPTION_EXTRAP; option++) {
        const char *path = options->values[option];
        if (path && holds_input(pool, options, path))
            return fail_input(error,
                              "--%s would write over %s, which is an input or a run's own; give another name",
                              option_specs[option].name, path);
        if (!path || access(path, W_OK) == 0)
            continue;
        const char *folder = dirname(pool_copy(pool, path));
        if (!files_make_folders(folder, error))
            return false;
        if (access(folder, W_OK) != 0)
            return fail_broken(error, "cannot write %s: %s", path, strerror(errno));
    }
    return true;
}

/* As on a terminal, or after 2>&1. */
static bool are_streams_joined(void) {
    struct stat out;
    struct stat err;
    return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 && out.st_dev == err.st_dev &&
           out.st_ino == err.st_ino;
}

void outputs_print(const Options *options, const Summary *summary) {
    if (options->values[OPTION_JSON])
        report_json(stdout, summary);
    else
        (options->values[OPTION_FULL] ? report_terminal_full : report_terminal)(stdout, summary);
    fflush(stdout);
    if (options->values[OPTION_JSON] || !are_streams_joined())
        report_warnings(stderr, summary);
}

static bool write_report(const char *path, Reporter report, const Summary *summary, Error *error) {
    if (!path)
        return true;
    OutputFile file;
    if (!files_create(&file, path, error))
        return false;
    report(file.stream, summary);
    return files_commit(&file, error);
}

/* The mark lets a later gate tell this report from a file of the user's. */
static void report_marked_markdown(FILE *out, const Summary *summary) {
    report_markdown(out, summary);
    fputs(OWN_FILE_MARK, out);
}

static bool write_extrap(const char *path, const Summary *summary, Error *error) {
    Pool pool = {0};
    Names paths = {0};
    const bool is_written = !path || extrap_write(&pool, path, summary, &paths, error);
    if (is_written && paths.count > 1)
        fprintf(stderr, "Extra-P:  the sweeps' sizes differ, so each has a file: %s\n",
                names_join(&pool, &paths, ", "));
    pool_free(&pool);
    return is_written;
}

bool outputs_export(const Options *options, const Summary *summary, Error *error) {
    return write_report(options->values[OPTION_MARKDOWN], report_marked_markdown, summary, error) &&
           write_report(options->values[OPTION_BENCHMARK_JSON], report_github_benchmark, summary, error) &&
           write_extrap(options->values[OPTION_EXTRAP], summary, error);
}

void outputs_mention_plots(const PlotResult *result, const char *folder, Error *error) {
    if (result->gnuplot_is_missing) {
        fprintf(stderr, "%s\n", error->message);
        *error = (Error){0};
    } else if (result->paths.count > 0) {
        fprintf(stderr, "Pictures: %s%s\n", folder,
                result->has_only_svg ? " (only SVG, since this gnuplot was built without cairo)" : "");
    }
}

bool outputs_create_page(Pool *pool, OutputFile *page, const char *folder, const char *name, Error *error) {
    return files_make_folders(folder, error) &&
           own_file_create(pool, page, files_join(pool, folder, name), error);
}

bool outputs_commit_page(OutputFile *page, Error *error) {
    if (!own_file_commit(page, error))
        return false;
    fprintf(stderr, "Page:     %s\n", page->path);
    return true;
}

bool outputs_draw(Pool *pool, const Options *options, const Summary *summary, const char *page_folder,
                  const PlotOptions *plots, Error *error) {
    OutputFile page;
    if (!outputs_create_page(pool, &page, page_folder, "report.html", error))
        return false;
    report_html(page.stream, summary);
    if (!outputs_commit_page(&page, error) || !folded_export(pool, summary, page_folder, error))
        return false;
    const bool has_no_curve = summary->run->results.sweep_count == 1 &&
                              summary->run->results.sweeps[0].point_count == 1 &&
                              !(summary->sweep_count == 1 && drift_has_course(&summary->sweeps->drift));
    if (options->values[OPTION_NO_PLOTS] || has_no_curve)
        return true;
    PlotResult result;
    if (!plots_draw(pool, summary, plots, &result, error))
        return false;
    outputs_mention_plots(&result, plots->folder, error);
    return true;
}

bool outputs_draw_charts(Pool *pool, const Options *options, Charts charts, const char *folder,
                         Error *error) {
    if (options->values[OPTION_NO_PLOTS])
        return true;
    PlotResult result;
    if (!plots_draw_charts(pool, charts, &(PlotOptions){.folder = folder}, &result, error))
        return false;
    outputs_mention_plots(&result, folder, error);
    return true;
}

const char *outputs_plot_folder(Pool *pool, const Options *options, const char *run_folder) {
    /* A resumed run keeps to where it began: under plots/ only if it lies under results/. */
    const char *resolved = files_resolve(pool, run_folder);
    const char *results = files_resolve(pool, "results");
    const bool is_default =
        !options->values[OPTION_OUT] && resolved && text_equal(dirname(pool_copy(pool, resolved)), results);
    return is_default ? files_join(pool, "plots", basename(pool_copy(pool, resolved))) : run_folder;
}
