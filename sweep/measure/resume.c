#include "measure/resume.h"

#include "base/files.h"
#include "base/secrets.h"
#include "config/keys.h"
#include "host/interrupt.h"
#include "measure/counting.h"
#include "target/fingerprint.h"

#include <math.h>
#include <unistd.h>

static void restore(Setting *setting, double number) {
    setting->number = number;
    if (!setting->text && !isnan(number))
        setting->text = "";
}

bool resume_read_config(Pool *pool, const Run *stored, Config *config, Error *error) {
    const char *file = stored->provenance.config_path ? stored->provenance.config_path : CONFIG_FROM_FLAGS;
    if (!stored->provenance.config_text || !stored->provenance.config_folder)
        return fail_input(error, "run.json has no config to go on from");
    if (!config_parse(pool, file, stored->provenance.config_path != NULL, stored->provenance.config_folder,
                      stored->provenance.config_text, config, error))
        return false;
    restore(&config->budget.time, run_budget_s(stored));
    restore(&config->budget.memory, stored->plan.budget.limits[METRIC_MEMORY]);
    restore(&config->budget.at, stored->plan.budget.at);
    if (stored->plan.seeds.names.count > 0)
        config->measure.seeds.text =
            pool_format(pool, "%s,", names_join(pool, &stored->plan.seeds.names, ","));
    if (stored->plan.set_warm_ups >= 0)
        restore(&config->measure.warmup,
                fmin(stored->plan.set_warm_ups, keys_find("measure", "warmup")->maximum));
    if (!isnan(stored->plan.set_repetitions) ||
        config->measure.repetitions.number != (double)stored->plan.repetitions)
        restore(&config->measure.repetitions, (double)stored->plan.repetitions);
    return true;
}

static bool check_config_file(Pool *pool, const char *file, const Run *stored, Error *error) {
    char *text;
    size_t length;
    return files_read(pool, file, DOCUMENT_MAX_BYTES, &text, &length, error) &&
           (text_equal(secrets_unmask(pool, text), secrets_unmask(pool, stored->provenance.config_text)) ||
            fail_input(error, "the config %s has changed since the run started", file));
}

static bool check_config_files(Pool *pool, const char *folder, const char *given, const Run *stored,
                               Error *error) {
    const char *const copies[] = {stored->provenance.config_path, files_join(pool, folder, "config.ini")};
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        if (copies[i] && access(copies[i], F_OK) == 0 && !check_config_file(pool, copies[i], stored, error))
            return false;
    return !given || check_config_file(pool, given, stored, error);
}

static bool has_same_values(Pool *pool, const Values *planned, const Values *stored) {
    for (size_t i = 0; i < planned->count; i++) {
        const Value *a = &planned->items[i];
        const Value *b = values_find(stored, a->name);
        if (!b ||
            !text_equal(secrets_unmask(pool, value_text(pool, a)), secrets_unmask(pool, value_text(pool, b))))
            return false;
    }
    return true;
}

/* The same text can give other points if a file that it reads has changed. */
static bool check_plan(Pool *pool, const Run *planned, const Run *stored, Error *error) {
    for (size_t i = 0; i < planned->results.sweep_count; i++) {
        const Sweep *sweep = &planned->results.sweeps[i];
        bool is_same = i < stored->results.sweep_count &&
                       text_equal(sweep->name, stored->results.sweeps[i].name) &&
                       sweep->point_count <= stored->results.sweeps[i].point_count;
        for (size_t j = 0; is_same && j < sweep->point_count; j++)
            is_same = sweep->points[j].n == stored->results.sweeps[i].points[j].n &&
                      has_same_values(pool, &sweep->points[j].parameters,
                                      &stored->results.sweeps[i].points[j].parameters);
        if (!is_same)
            return fail_input(error, "the points of '%s' have changed since the run started", sweep->name);
    }
    return true;
}

static bool check_machine(const Machine *now, const Machine *then, Error *error) {
    const char *const facts[][3] = {{"CPU", then->cpu_model, now->cpu_model},
                                    {"name", then->node, now->node},
                                    {"kernel", then->kernel, now->kernel},
                                    {"set of allowed CPUs", then->allowed_cpus, now->allowed_cpus}};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (!text_equal(facts[i][1], facts[i][2]))
            return fail_input(error, "the machine has changed: its %s was %s and is now %s", facts[i][0],
                              facts[i][1] ? facts[i][1] : "unknown", facts[i][2] ? facts[i][2] : "unknown");
    return true;
}

static bool check_unchanged(Pool *pool, Experiment *experiment, const Run *stored, bool is_on_cluster,
                            Error *error) {
    if (stored->plan.kind == RUN_WHY)
        return fail_input(error, "it is why's run, which chose its sizes as it went");
    if (!counting_check(pool, stored, error))
        return false;
    if (stored->plan.kind == RUN_GATE)
        return fail_input(error, "it is a gate's run, whose samples must be taken together");
    if (stored->plan.kind == RUN_IN_TURNS || stored->provenance.turns.id)
        return fail_input(error, "it is one of two runs whose samples must be taken in turns");
    if (!resume_read_config(pool, stored, &experiment->config, error) ||
        !experiment_plan(pool, experiment, stored->plan.kind, error) ||
        !check_plan(pool, &experiment->run, stored, error) ||
        (!is_on_cluster && !check_machine(&experiment->topology.machine, &stored->provenance.machine, error)))
        return false;

    const char *changed = fingerprint_first_change(pool, stored->provenance.target_digest);
    return !changed || fail_input(error, "the target has changed: %s is not as it was", changed);
}

bool resume_open(Pool *pool, Experiment *experiment, const char *folder, const char *config_file,
                 Resuming how, Error *error) {
    Run stored;
    if (!experiment_attach(pool, experiment, store_reopen(pool, folder, &stored, error), error))
        return false;
    bool is_unchanged = check_config_files(pool, folder, config_file, &stored, error) &&
                        check_unchanged(pool, experiment, &stored, how.is_on_cluster, error);
    if (how.measures_all && stored.plan.skips_sizes)
        stored.plan.skips_sizes = stored.results.is_complete = false;
    experiment->run = stored;
    if (!is_unchanged && !interrupt_signal()) {
        const Error reason = *error;
        error_set(error, reason.status, "cannot resume %s: %s; put that right, or start a new run", folder,
                  reason.message);
    }
    return is_unchanged;
}
