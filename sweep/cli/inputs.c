#include "cli/inputs.h"

#include "base/files.h"
#include "cli/one_line.h"
#include "config/keys.h"
#include "host/installed.h"
#include "import/import.h"
#include "store/manifest.h"
#include "store/store.h"

#include <libgen.h>

static bool override(Pool *pool, const Options *options, OptionId option, const char *section,
                     const char *key, Setting *setting, Error *error) {
    const Entry entry = {pool_format(pool, "--%s", option_specs[option].name), options->values[option], 0};
    return !entry.value ||
           keys_read(pool, keys_find(section, key), CONFIG_FROM_FLAGS, &entry, setting, error);
}

static bool override_limit(Pool *pool, const Options *options, Config *config, Error *error) {
    return override(pool, options, OPTION_MAX_SLOWDOWN, "budget", "max_slowdown",
                    &config->budget.max_slowdown, error);
}

bool inputs_max_slowdown(Pool *pool, const Options *options, double *limit, Error *error) {
    Config flags = {.budget.max_slowdown.number = *limit};
    const bool ok = override_limit(pool, options, &flags, error);
    *limit = flags.budget.max_slowdown.number;
    return ok;
}

static bool apply_overrides(Pool *pool, const Options *options, Config *config, Error *error) {
    /* The config's profiler is for what the config explains. */
    if (options->values[OPTION_OF] &&
        !text_equal(options->values[OPTION_OF], config->profile.of.text ? config->profile.of.text : "time"))
        config->profile.with.text = NULL;
    if (options->values[OPTION_WITH] || text_equal(options->values[OPTION_OF], "memory"))
        config->profile.command.text = NULL;
    return override(pool, options, OPTION_OF, "profile", "of", &config->profile.of, error) &&
           override(pool, options, OPTION_WITH, "profile", "with", &config->profile.with, error) &&
           override_limit(pool, options, config, error) &&
           override(pool, options, OPTION_BUDGET, "budget", "time", &config->budget.time, error) &&
           override(pool, options, OPTION_MEMORY, "budget", "memory", &config->budget.memory, error) &&
           override(pool, options, OPTION_AT, "budget", "at", &config->budget.at, error) &&
           override(pool, options, OPTION_SEEDS, "measure", "seeds", &config->measure.seeds, error) &&
           override(pool, options, OPTION_WARMUP, "measure", "warmup", &config->measure.warmup, error) &&
           override(pool, options, OPTION_REPETITIONS, "measure", "repetitions", &config->measure.repetitions,
                    error);
}

/* Where the user has a configs/ of their own, a name that is missing there is a mistake. */
static const char *file_or_example(Pool *pool, const char *file) {
    const char *example = text_after(file, "configs/") && !files_is_folder("configs")
                              ? installed_file(pool, files_join(pool, "share/simsweep", file), &(Error){0})
                              : NULL;
    if (example)
        fprintf(stderr, "Example:  %s\n", example);
    return example ? example : file;
}

bool inputs_config_file(Pool *pool, const Options *options, const char *file, Config *config, Error *error) {
    return config_read(pool, file_or_example(pool, file), config, error) &&
           apply_overrides(pool, options, config, error);
}

bool inputs_config(Pool *pool, const Options *options, Config *config, Error *error) {
    const CommandSpec *spec = &command_specs[options->command];
    if ((options->operands.count > 0) == (options->target_words.count > 0))
        return fail_input(error, "expected either 'simsweep %s %s' or 'simsweep %s %s'", spec->name,
                          spec->usage[0], spec->name, spec->usage[1]);
    if (options->target_words.count > 0)
        return apply_overrides(pool, options, &(Config){0}, error) &&
               one_line_config(pool, options, config, error) && override_limit(pool, options, config, error);
    for (OptionId option = 0; option <= OPTION_PRODUCTION; option++)
        if (options->values[option])
            return fail_input(error, "--%s is for the form with no config; set it in %s instead",
                              option_specs[option].name, options->operands.items[0]);
    return inputs_config_file(pool, options, options->operands.items[0], config, error);
}

bool inputs_override_budget(Pool *pool, const Options *options, Run *run, Error *error) {
    Config flags = {0};
    if (!apply_overrides(pool, options, &flags, error))
        return false;
    if (flags.budget.time.text)
        run->plan.budget.limits[METRIC_TIME] = flags.budget.time.number;
    if (flags.budget.memory.text)
        run->plan.budget.limits[METRIC_MEMORY] = flags.budget.memory.number;
    if (flags.budget.at.text)
        run->plan.budget.at = flags.budget.at.number;
    return true;
}

static bool apply_scaling(const char *kind, Run *run, Error *error) {
    const bool is_weak = text_equal(kind, "weak");
    const bool is_study = is_weak || text_equal(kind, "strong");
    if (kind && !is_study && !text_equal(kind, "none"))
        return fail_input(error, "--scaling: found '%.80s', expected strong, weak or none", kind);
    if (kind && (run->plan.profiler || run->plan.kind == RUN_GATE))
        return fail_input(error, "--scaling is for the times of a run or of another tool");
    FOR_EACH (Sweep, sweep, run->results.sweeps, run->results.sweep_count) {
        if (!kind || sweep->kind != SWEEP_CURVE)
            continue;
        sweep->axis.kind = is_study ? AXIS_OF_WORKERS : AXIS_OF_SIZE;
        sweep->axis.is_weak = is_weak;
    }
    return true;
}

bool inputs_results(Pool *pool, const Options *options, const char *path, Run *run, Error *error) {
    if (text_equal(basename(pool_copy(pool, path)), "run.json"))
        path = dirname(pool_copy(pool, path));
    const char *const *values = options->values;
    const ImportOptions columns = {values[OPTION_SCALE], values[OPTION_TIME], values[OPTION_UNIT],
                                   values[OPTION_GROUP], values[OPTION_DECIMAL]};
    if (files_is_folder(path) ? !store_load(pool, path, run, error)
                              : !import_file(pool, path, &columns, run, error))
        return false;
    return apply_scaling(values[OPTION_SCALING], run, error) &&
           inputs_override_budget(pool, options, run, error);
}

void inputs_recall_secrets(const char *folder, const char *config_file) {
    Pool scratch = {0};
    Run run;
    Error unused;
    if (!config_file && manifest_read(&scratch, folder, &run, &(Manifest){0}, &unused))
        config_file = run.provenance.config_path;
    if (config_file && !text_after(config_file, "/dev/"))
        config_read(&scratch, config_file, &(Config){0}, &unused);
    pool_free(&scratch);
}
