#include "cli/commands.h"

#include "analyse/compare/slowdown.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/verdicts.h"
#include "config/command_line.h"
#include "host/interrupt.h"
#include "measure/versus/suite.h"
#include "plan/plan.h"
#include "report/report.h"
#include "report/suite.h"
#include "store/store.h"

#include <string.h>

static const char *printable(Pool *pool, const char *text) {
    return text_printable(pool, text, strlen(text));
}

static bool check_claims(const Options *options, const Config *config, bool some_have_limit, Error *error) {
    const bool has_limit = config->budget.max_slowdown.text != NULL;
    if (options->values[OPTION_AGAINST]) {
        if (!has_limit && !(some_have_limit && plan_has_own_claims(config)))
            return fail_at(error, config->file, 0,
                           "--against needs a limit; add a line such as 'max_slowdown = 5%%' to "
                           "[budget], or give --max-slowdown 5%%");
        if (!has_limit)
            fprintf(stderr, "simsweep: note: %s has no max_slowdown, so it is not compared\n", config->file);
        return true;
    }
    if (has_limit && (options->values[OPTION_MAX_SLOWDOWN] || !plan_has_own_claims(config)))
        return fail_input(error,
                          "max_slowdown is a claim against another commit; name one, as in --against main");
    if (has_limit)
        fputs("simsweep: note: max_slowdown is not checked without --against\n", stderr);
    return true;
}

/* Every config is read before anything is built. One that is refused keeps its error. */
static Config *read_models(Pool *pool, const Options *options, Suite *suite) {
    const Names *files = &options->operands;
    suite->count = files->count > 1 ? files->count : 1;
    suite->models = pool_alloc(pool, suite->count, sizeof *suite->models);
    Config *configs = pool_alloc(pool, suite->count, sizeof *configs);
    bool some_have_limit = false;
    for (size_t i = 0; i < suite->count; i++) {
        Options alone = *options;
        if (files->count > 0) {
            alone.operands = (Names){&files->items[i], 1};
            suite->models[i].name = printable(pool, files->items[i]);
        }
        some_have_limit |= inputs_config(pool, &alone, &configs[i], &suite->models[i].error) &&
                           configs[i].budget.max_slowdown.text;
    }
    for (size_t i = 0; i < suite->count; i++)
        if (suite->models[i].error.status == STATUS_OK)
            check_claims(options, &configs[i], some_have_limit, &suite->models[i].error);
    return configs;
}

static void add_flag(Pool *pool, Names *words, OptionId option, const char *value) {
    names_append(pool, words, pool_format(pool, "--%s", option_specs[option].name));
    names_append(pool, words, option_specs[option].value ? value : NULL);
}

/* With the flags that bear on the verdict. The commit is given by its hash, since a name such as HEAD^ means
 * another in the reader's clone. */
static const char *repeating_command(Pool *pool, const Options *options, const Model *model,
                                     const Config *config) {
    const Comparison *comparison = model->summary ? slowdown_of_gate(model->summary->gate) : NULL;
    Options given = *options;
    if (comparison)
        given.values[OPTION_AGAINST] =
            pool_format(pool, "%.12s", comparison->a->run->provenance.revision.commit);
    else if (model->summary && !config->budget.max_slowdown.text)
        given.values[OPTION_AGAINST] = NULL;
    Names words = {0};
    names_append(pool, &words, model->name);
    for (OptionId option = 0; option < OPTION_OUT; option++)
        if (given.values[option] && option != OPTION_SET)
            add_flag(pool, &words, option, given.values[option]);
    for (size_t i = 0; i < given.assignments.count; i++)
        add_flag(pool, &words, OPTION_SET, given.assignments.items[i]);
    names_append(pool, &words, given.target_words.count > 0 ? "--" : NULL);
    for (size_t i = 0; i < given.target_words.count; i++)
        names_append(pool, &words, given.target_words.items[i]);
    for (size_t i = 0; i < words.count; i++)
        words.items[i] = command_line_quote(pool, printable(pool, words.items[i]));
    return pool_format(pool, "simsweep gate %s", names_join(pool, &words, " "));
}

static void measure(Pool *pool, const Options *options, Suite *suite, const Config *configs) {
    suite_measure(pool, suite, configs, options->values[OPTION_AGAINST]);
    for (size_t i = 0; i < suite->count; i++)
        suite->models[i].command = repeating_command(pool, options, &suite->models[i], &configs[i]);
}

static ExitStatus gate_one(Pool *pool, const Options *options, Suite *suite, const Config *config,
                           Error *error) {
    Model *model = suite->models;
    model->folder = options->values[OPTION_OUT];
    if (model->error.status == STATUS_OK && outputs_check(pool, options, &model->error))
        measure(pool, options, suite, config);
    const Summary *summary = model->summary;
    if (!summary) {
        *error = model->error;
        return error->status;
    }
    report_suite_lines(options->values[OPTION_JSON] ? stderr : stdout, suite);
    if (options->values[OPTION_JSON])
        report_json(stdout, summary);
    fflush(stdout);
    report_warnings(stderr, summary);
    const PlotOptions plots = {.folder = outputs_plot_folder(pool, options, model->folder)};
    Options rest = *options;
    rest.values[OPTION_MARKDOWN] = NULL;
    /* A gate should end soon, so gnuplot is not started for curves that the page has. */
    if (summary->run->plan.kind == RUN_IN_TURNS)
        rest.values[OPTION_NO_PLOTS] = "";
    const ExitStatus status = verdicts_publish(options, suite, error);
    if (*error->message || !verdicts_write_markdown(options, suite, error) ||
        !outputs_export(&rest, summary, error) ||
        !outputs_draw(pool, &rest, summary, model->folder, &plots, error))
        return error->status;
    return status;
}

/* Each model's samples go in a folder that is named after its config. Gives the folder of them all. */
static const char *place_models(Pool *pool, const Options *options, Suite *suite, Error *error) {
    const char *folder = options->values[OPTION_OUT];
    if (!folder && !(folder = store_new_folder(pool, "suite", error)))
        return NULL;
    Names taken = {0};
    FOR_EACH (Model, model, suite->models, suite->count) {
        const char *stem = store_folder_name(pool, model->name);
        const char *name = stem;
        for (size_t attempt = 2; names_have(&taken, name); attempt++)
            name = pool_format(pool, "%s-%zu", stem, attempt);
        names_append(pool, &taken, name);
        model->folder = files_join(pool, folder, name);
    }
    return folder;
}

static bool check_suite_flags(const Options *options, Error *error) {
    for (OptionId option = OPTION_BENCHMARK_JSON; option <= OPTION_EXTRAP; option++)
        if (options->values[option])
            return fail_input(error,
                              "--%s is for one config; give it to 'simsweep report' with a model's folder",
                              option_specs[option].name);
    return options->target_words.count == 0 ||
           fail_input(error, "expected either configs or a command after --");
}

static void print_suite(Pool *pool, const Options *options, Suite *suite) {
    FOR_EACH (Model, model, suite->models, suite->count) {
        if (model->summary) {
            report_warnings(stderr, model->summary);
            continue;
        }
        Error *error = &model->error;
        const char *message = printable(pool, error->message);
        error_set(error, error->status, "%s", message);
        if (!text_after(message, model->name))
            message = pool_format(pool, "%s: %s", model->name, message);
        fprintf(stderr, "simsweep: %s\n", message);
    }
    report_suite_lines(options->values[OPTION_JSON] ? stderr : stdout, suite);
    if (options->values[OPTION_JSON])
        report_suite_json(stdout, suite);
    fflush(stdout);
}

static ExitStatus gate_several(Pool *pool, const Options *options, Suite *suite, const Config *configs,
                               Error *error) {
    if (!check_suite_flags(options, error) || !outputs_check(pool, options, error))
        return error->status;
    const char *folder = place_models(pool, options, suite, error);
    if (!folder)
        return error->status;
    measure(pool, options, suite, configs);
    if (interrupt_signal()) {
        error_set(error, STATUS_BROKEN, "interrupted");
        return error->status;
    }
    print_suite(pool, options, suite);
    const ExitStatus status = verdicts_publish(options, suite, error);
    OutputFile page;
    if (*error->message || !verdicts_write_markdown(options, suite, error) ||
        !outputs_create_page(pool, &page, folder, "report.html", error))
        return error->status;
    report_suite_html(page.stream, suite);
    return outputs_commit_page(&page, error) ? status : error->status;
}

ExitStatus command_gate(Pool *pool, const Options *options, Error *error) {
    Suite suite = {.rules = verdicts_rules(options)};
    const Config *configs = read_models(pool, options, &suite);
    return (suite.count > 1 ? gate_several : gate_one)(pool, options, &suite, configs, error);
}
