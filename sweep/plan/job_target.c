#include "plan/job_target.h"

#include "config/command_line.h"
#include "config/keys.h"
#include "config/template.h"
#include "model/sample.h"

#include <simsweep/plugin.h>
#include <string.h>

static void add_placeholders(Pool *pool, const NamedSettings *settings, Names *names) {
    for (size_t i = 0; i < settings->count; i++)
        template_add_names(pool, settings->items[i].setting.text, names);
}

static bool add_section_names(Pool *pool, const Section *section, Job *job, Error *error) {
    for (size_t i = 0; i < section->entry_count; i++) {
        names_add(pool, &job->declared, section->entries[i].key);
        Formula formula;
        Error unused;
        if (formula_parse(pool, entry_text(pool, &section->entries[i]), &formula, &unused))
            for (size_t j = 0; j < formula.variables.count; j++)
                names_add(pool, &job->referenced, formula.variables.items[j]);
        if (job->declared.count > MAX_DECLARED_NAMES || job->referenced.count > 10 * MAX_DECLARED_NAMES)
            return fail_at(error, section->file, section->entries[i].line,
                           "more than the limit of %d parameters", MAX_DECLARED_NAMES);
    }
    return true;
}

bool job_read_names(Pool *pool, const Schema *schema, Job *job, Error *error) {
    const Config *config = job->config;
    job->schema = schema;
    for (size_t i = 0; i < job->schema->parameter_count; i++) {
        const ParameterSchema *parameter = &job->schema->parameters[i];
        names_add(pool, &job->passed, parameter->name);
        if (parameter->role != SIMSWEEP_WORKLOAD)
            names_add(pool, &job->settings, parameter->name);
    }
    config_add_listed(pool, job->declared_production->settings, &job->settings);
    config_add_listed(pool, config->target.cpu_timers.text, &job->cpu_timers);
    template_add_names(pool, command_line_without_comments(pool, config->target.command.text), &job->passed);
    template_add_names(pool, command_line_without_comments(pool, config->target.setup.text), &job->passed);
    add_placeholders(pool, &config->environment, &job->passed);
    if (!keys_read_formula(pool, config->target.cpus.text, &job->cpus))
        job->cpus = (Formula){0};
    for (size_t i = 0; i < job->cpus.variables.count; i++)
        names_add(pool, &job->passed, job->cpus.variables.items[i]);
    const size_t given_to_target = job->passed.count;
    add_placeholders(pool, &config->slurm, &job->passed);
    for (size_t i = given_to_target; i < job->passed.count; i++)
        names_add(pool, &job->only_for_slurm, job->passed.items[i]);

    names_add(pool, &job->referenced, ACTUAL_N);
    template_add_names(pool, config->target.expect.text, &job->referenced);
    template_add_names(pool, config->target.reject.text, &job->referenced);
    add_placeholders(pool, &config->timers, &job->referenced);
    add_placeholders(pool, &config->probes, &job->referenced);

    if (job->passed.count > TEMPLATE_MAX_NAMES || job->referenced.count > TEMPLATE_MAX_NAMES)
        return fail_at(error, config->file, 0, "more than the limit of %d different placeholders",
                       TEMPLATE_MAX_NAMES);

    bool ok = add_section_names(pool, &job->declared_production->config.section, job, error);
    for (size_t i = 0; ok && i < config->sweep_count; i++)
        ok = add_section_names(pool, &config->sweeps[i].section, job, error);
    return ok;
}

static bool check_among(Pool *pool, const Config *config, const char *what, const char *name, Setting setting,
                        const Names *known, Error *error) {
    return names_have(known, name) || fail_setting(error, config, setting, "unknown %s '%.80s'; %s", what,
                                                   name, names_suggest(pool, known, name));
}

static bool check_system(Pool *pool, const Job *job, const char *what, const char *name, Setting setting,
                         Error *error) {
    return job->schema->finds_systems || names_have(&job->schema->phases, name) ||
           check_among(pool, job->config, what, name, setting, &job->schema->systems, error);
}

bool job_check_names(Pool *pool, const Job *job, Error *error) {
    const Config *config = job->config;
    const Setting clock = config->target.clock;
    bool ok = !clock.text || check_system(pool, job, "timer", clock.text, clock, error);
    for (size_t i = 0; ok && i < job->cpu_timers.count; i++)
        ok = check_system(pool, job, "timer", job->cpu_timers.items[i], config->target.cpu_timers, error);
    for (size_t i = 0; ok && i < config->budget.systems.count; i++) {
        const NamedSetting *system = &config->budget.systems.items[i];
        ok = text_equal(system->name, OTHER_SYSTEM) ||
             check_system(pool, job, "system", system->name, system->setting, error);
    }
    for (size_t i = 0; ok && i < job->cpus.variables.count; i++) {
        const char *name = job->cpus.variables.items[i];
        ok = text_equal(name, "n") || schema_find(job->schema, name) ||
             check_among(pool, config, "parameter", name, config->target.cpus, &job->declared, error);
    }
    for (size_t i = 0; ok && config->target.settings.text && i < job->settings.count; i++)
        ok = check_among(pool, config, "parameter", job->settings.items[i], config->target.settings,
                         &job->declared, error);
    return ok;
}
