#include "plan/job.h"

#include "config/keys.h"
#include "plan/definition.h"
#include "plan/job_seeds.h"
#include "plan/job_study.h"
#include "plan/job_target.h"

#include <math.h>
#include <simsweep/plugin.h>

static bool is_grid(const PathConfig *config) {
    return text_equal(config->section.kind, "grid");
}

bool job_is_study(const SweepPath *sweep_path) {
    return text_equal(sweep_path->config->section.kind, "scaling");
}

static bool read_scales(Pool *pool, const PathConfig *config, const Entry *entry, Scales *scales,
                        Error *error) {
    if (scales_parse(pool, entry_text(pool, entry), (size_t)config->points.number,
                     text_equal(entry->key, "n"), scales, error) &&
        (!scales_is_open(entry_text(pool, entry)) || !is_grid(config) ||
         fail_input(error, "a grid's range needs a top")))
        return true;
    error_prefix(error, "%s: ", entry->key);
    error_locate(error, config->section.file, entry->line);
    return false;
}

static bool add_axis(Pool *pool, SweepPath *sweep_path, const char *name, const Entry *entry, Error *error) {
    const size_t axis = sweep_path->axes[0] ? 1 : 0;
    if (sweep_path->axes[axis])
        return fail_at(error, sweep_path->config->section.file, entry->line,
                       "'%s' is a third range or list, but a grid crosses two", entry->key);
    sweep_path->axes[axis] = name;
    return read_scales(pool, sweep_path->config, entry, &sweep_path->axis_values[axis], error);
}

static bool add_overrides(Pool *pool, const Job *job, SweepPath *sweep_path, Error *error) {
    const Section *section = &sweep_path->config->section;
    for (size_t i = 0; i < section->entry_count; i++) {
        const Entry *entry = &section->entries[i];
        Definition definition = {
            .value.name = definition_name(job, entry), .file = section->file, .line = entry->line};
        const bool is_study = job_is_study(sweep_path);
        const bool is_axis =
            (is_study || is_grid(sweep_path->config)) && definition_is_axis(entry_text(pool, entry));
        if (is_axis ? !(is_study ? job_study_read_workers : add_axis)(pool, sweep_path, definition.value.name,
                                                                      entry, error)
                    : !definition_read(pool, job, section, entry, &definition, error))
            return false;
        definition.value.line = entry->line;
        path_define(pool, &sweep_path->path, definition);
    }
    return true;
}

static void mark_roles(const Job *job, Path *path) {
    const bool has_target = job->schema->name != NULL;
    for (size_t i = 0; i < path->count; i++) {
        Definition *definition = &path->items[i];
        const char *name = definition->value.name;
        definition->schema = schema_find(job->schema, name);
        definition->is_whole |= text_equal(name, ACTUAL_N) ||
                                (definition->schema && definition->schema->kind == SIMSWEEP_INTEGER);
        definition->is_passed = names_have(&job->passed, name);
        definition->value.is_setting = names_have(&job->settings, name);
        definition->value.is_helper = text_equal(name, ACTUAL_N) || (has_target && !definition->is_passed &&
                                                                     names_have(&job->referenced, name));
    }
}

static bool is_unused(const Definition *definition) {
    return definition->file && !definition->is_hidden && !definition->is_passed &&
           !definition->value.is_helper;
}

/* A name that nothing reads is a mistake if it grows, if a plug-in ignores it, or if it is nearly another. */
static bool check_is_used(Pool *pool, Job *job, const Path *path, const Definition *definition,
                          Error *error) {
    const char *name = definition->value.name;
    Names wanted = keys_of_section(pool, path->section->kind);
    for (size_t i = 0; i < job->passed.count; i++)
        names_add(pool, &wanted, job->passed.items[i]);
    for (size_t i = 0; i < config_key_count; i++)
        if (text_equal(config_keys[i].name, name) && !text_equal(config_keys[i].section, path->section->kind))
            return fail_at(error, definition->file, definition->line,
                           "nothing uses '%s' here; it is a key of [%s]", name, config_keys[i].section);
    if (job->schema->lists_parameters || names_nearest(&wanted, name))
        return fail_at(error, definition->file, definition->line, "unknown key '%s', which nothing uses; %s",
                       name, names_suggest(pool, &wanted, name));
    if (definition->value.follows_n)
        return fail_at(error, definition->file, definition->line,
                       "'%s' grows with n, but nothing uses it; put {%s} in the command, or remove it", name,
                       name);
    names_add(pool, &job->notes,
              pool_format(pool, "The command has no {%s}, so %s has no effect on it.", name, name));
    return true;
}

static bool check_definitions(Pool *pool, Job *job, Path *path, Error *error) {
    const Config *config = job->config;
    for (size_t i = 0; i < path->count; i++) {
        Definition *definition = &path->items[i];
        if (definition->schema && definition->schema->role == SIMSWEEP_TICKS && definition->value.follows_n)
            return fail_at(error, definition->file, definition->line,
                           "%s depends on n, but the window must have one length at every point",
                           definition->value.name);
        if (!is_unused(definition) || !job->schema->name)
            continue;
        /* Borrowed production may grow something that this target is never given: the axis check says so. */
        const bool is_borrowed = config->production.from.text && definition->file != config->file;
        if (is_borrowed) {
            definition->is_hidden = path != &job->production;
            if (!definition->value.follows_n && !definition->value.is_setting)
                names_add(
                    pool, &job->notes,
                    pool_format(pool,
                                "Production sets %s, which the target is not given, so it is not checked.",
                                definition->value.name));
        } else if (!check_is_used(pool, job, path, definition, error)) {
            return false;
        }
    }
    return true;
}

static bool finish_path(Pool *pool, Job *job, Path *path, Error *error) {
    mark_roles(job, path);
    return job_release_seed(job, path, error) && path_link(pool, path, error) &&
           check_definitions(pool, job, path, error);
}

/* Production's definitions, before they are linked: what each sweep starts from. */
static bool read_production(Pool *pool, const Job *job, Path *path, Error *error) {
    const Section *section = &job->declared_production->config.section;
    *path = path_start(pool, section);
    for (size_t i = 0; i < section->entry_count; i++) {
        Definition definition;
        if (!definition_read(pool, job, section, &section->entries[i], &definition, error))
            return false;
        path_define(pool, path, definition);
    }
    for (size_t i = 0; i < job->law_count; i++) {
        const ObservedLaw *law = &job->laws[i];
        const bool is_probe = names_have(&job->schema->probes, law->name) &&
                              !names_have(&job->passed, law->name) &&
                              !names_have(&job->referenced, law->name);
        path_define(pool, path,
                    (Definition){.value = {.name = law->name, .follows_n = law->exponent != 0},
                                 .law = law,
                                 .is_whole = job->law_is_whole[i] && !is_probe,
                                 .is_hidden = is_probe});
    }
    for (size_t i = 0; i < job->schema->parameter_count; i++)
        if (!path_find(path, job->schema->parameters[i].name))
            path_define(pool, path, definition_initial(job, &job->schema->parameters[i]));
    return true;
}

static Path copy_path(Pool *pool, const Path *original, const Section *section) {
    Path path = {.section = section};
    for (size_t i = 0; i < original->count; i++)
        *POOL_APPEND(pool, path.items, path.count) = original->items[i];
    return path;
}

static bool read_grid_scale(Pool *pool, const Job *job, SweepPath *sweep_path, const Entry *n, Error *error) {
    const Section *section = &sweep_path->config->section;
    const bool crosses_n = n->value && definition_is_axis(n->value);
    if (crosses_n && !add_axis(pool, sweep_path, n->key, n, error))
        return false;
    if (!sweep_path->axes[1])
        return fail_at(
            error, section->file, section->line,
            "a grid crosses two parameters; give each a range or a list, such as 'targets = 1k..1M'");
    if (n->value)
        return read_scales(pool, sweep_path->config, n, &sweep_path->scales, error);

    const double at = job->config->budget.at.number;
    *POOL_APPEND(pool, sweep_path->scales.items, sweep_path->scales.count) = isnan(at) ? 1 : at;
    for (size_t i = 0; isnan(at) && i < sweep_path->path.count; i++)
        if (sweep_path->path.items[i].is_passed && sweep_path->path.items[i].value.follows_n)
            return fail_at(error, section->file, section->line,
                           "'%s' depends on n, which this grid does not set; add a line such as 'n = 100k'",
                           sweep_path->path.items[i].value.name);
    return true;
}

static bool read_sweep_path(Pool *pool, Job *job, const Path *inherited, SweepPath *sweep_path,
                            Error *error) {
    const PathConfig *config = sweep_path->config;
    sweep_path->path = copy_path(pool, inherited, &config->section);
    const bool is_study = job_is_study(sweep_path);
    if (!add_overrides(pool, job, sweep_path, error) ||
        (is_study && !job_study_read_size(pool, sweep_path, error)) ||
        !finish_path(pool, job, &sweep_path->path, error))
        return false;
    if (is_study)
        return job_study_check(pool, job, sweep_path, error);
    const Entry n = {"n", config->n.text, config->n.line};
    if (is_grid(config))
        return read_grid_scale(pool, job, sweep_path, &n, error);
    if (!n.value)
        return fail_at(error, config->section.file, config->section.line,
                       "[sweep %.80s] has no scales; add a line such as 'n = 1k..1M'", config->section.name);
    Scales *scales = &sweep_path->scales;
    if (!read_scales(pool, config, &n, scales, error))
        return false;
    /* An open top ends with the last size that the target takes. */
    for (size_t i = 1; scales_is_open(n.value) && i < scales->count; i++)
        if (!path_evaluate(pool, &sweep_path->path, scales->items[i], true, &(Values){0}, &(Error){0}))
            scales->count = i;
    return !scales_is_open(n.value) || job->config->budget.time.text || job->config->budget.memory.text ||
           fail_setting(error, job->config, config->n,
                        "n: a range with no top ends a little past the budget; give a top, or a budget");
}

bool job_prepare(Pool *pool, const Config *config, const Schema *schema, Job *job, Error *error) {
    *job = (Job){.config = config,
                 .declared_production = production_read(pool, config, error),
                 .sweep_paths = pool_alloc(pool, config->sweep_count, sizeof *job->sweep_paths)};
    Path inherited;
    if (!job->declared_production || !job_read_names(pool, schema, job, error) ||
        !job_learn_laws(pool, job, error) || !job_check_names(pool, job, error) ||
        !job_read_seeds(pool, job, error) || !read_production(pool, job, &inherited, error))
        return false;
    job->production = copy_path(pool, &inherited, inherited.section);
    if (!finish_path(pool, job, &job->production, error))
        return false;
    for (size_t i = 0, points = 0; i < config->sweep_count; i++) {
        SweepPath *sweep_path = &job->sweep_paths[i];
        sweep_path->config = &config->sweeps[i];
        if (!read_sweep_path(pool, job, &inherited, sweep_path, error))
            return false;
        points += sweep_path->axes[0] ? sweep_path->axis_values[0].count *
                                            (sweep_path->axes[1] ? sweep_path->axis_values[1].count : 1)
                                      : sweep_path->scales.count;
        if (points > JOB_MAX_POINTS)
            return fail_at(error, config->file, sweep_path->config->section.line,
                           "more than the limit of %d points in all", JOB_MAX_POINTS);
    }
    return true;
}

size_t job_cpu_count(const Job *job, const Point *point) {
    double count = job->config->target.cpus.number;
    if (job->cpus.variables.count > 0) {
        double inputs[FORMULA_MAX_STEPS];
        for (size_t i = 0; i < job->cpus.variables.count; i++) {
            const char *name = job->cpus.variables.items[i];
            inputs[i] = text_equal(name, "n") ? point->nominal_n : values_number(&point->parameters, name);
        }
        count = ceil(formula_evaluate(&job->cpus, inputs));
    } else if (isnan(count) && job->schema->is_pinned) {
        const ParameterSchema *threads = schema_find_role(job->schema, SIMSWEEP_THREADS);
        count = threads ? values_number(&point->parameters, threads->name) : 1;
    }
    return isnan(count) ? 0 : (size_t)fmin(keys_find("target", "cpus")->maximum, fmax(1, count));
}

static bool refuse_unreached(Pool *pool, const Job *job, const Path *path, Error *error) {
    const Config *config = job->config;
    const char *where = pool_format(pool, "[%s%s%.80s]", path->section->kind, *path->section->name ? " " : "",
                                    path->section->name);
    if (job->schema->lists_parameters)
        return fail_at(
            error, path->section->file, path->section->line,
            "n never reaches the plug-in in %s, so every point would be the same; make a parameter "
            "depend on n, as in '%s = n'",
            where, job->passed.count ? job->passed.items[0] : "size");
    const char *stray = "";
    for (size_t i = 0; i < job->passed.count && !*stray; i++)
        if (!path_find(path, job->passed.items[i]) && !text_equal(job->passed.items[i], "here") &&
            !text_equal(job->passed.items[i], SEED))
            stray =
                pool_format(pool, " ({%s} is not declared, so it is left as typed)", job->passed.items[i]);
    return fail_setting(
        error, config, config->target.command,
        "n never reaches the command in %s%s, so every point would be the same; put {n} in it, or "
        "a parameter that depends on n",
        where, stray);
}

bool job_check_runnable(Pool *pool, const Job *job, const Path *path, Error *error) {
    bool n_reaches = text_equal(path->section->kind, "grid") || text_equal(path->section->kind, "scaling");
    for (size_t i = 0; i < job->passed.count; i++) {
        const char *name = job->passed.items[i];
        const Definition *definition = path_find(path, name);
        if (!definition && names_have(&job->declared, name) &&
            !(job->seeds.names.count && text_equal(name, SEED)))
            return fail_at(
                error, path->section->file, path->section->line,
                "the command uses {%s}, which has no value in this [%s]; set it here or in [production]",
                name, path->section->kind);
        n_reaches |= definition && definition->value.follows_n;
    }
    return n_reaches || refuse_unreached(pool, job, path, error);
}
