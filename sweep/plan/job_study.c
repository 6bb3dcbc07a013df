#include "plan/job_study.h"

#include "plan/definition.h"

#include <math.h>
#include <string.h>

/* Without `points`, a range doubles. */
static Scales doublings(Pool *pool, double low, double high) {
    Scales counts = {0};
    for (int step = 0; ldexp(low, step) < high; step++)
        *POOL_APPEND(pool, counts.items, counts.count) = ldexp(low, step);
    *POOL_APPEND(pool, counts.items, counts.count) = high;
    return counts;
}

bool job_study_read_workers(Pool *pool, SweepPath *study, const char *name, const Entry *entry,
                            Error *error) {
    const PathConfig *config = study->config;
    const char *text = entry_text(pool, entry);
    Scales *counts = &study->axis_values[0];
    if (study->axes[0])
        return fail_at(error, config->section.file, entry->line,
                       "'%s' is a second range or list, but a study varies one parameter; make it a formula "
                       "of %s, or add a [scaling NAME] for each value",
                       entry->key, study->axes[0]);
    study->axes[0] = name;
    if (scales_is_open(text)
            ? fail_input(error, "a range of workers needs a top")
            : scales_parse(pool, text, config->points.text ? (size_t)config->points.number : 2, true, counts,
                           error) &&
                  (counts->count > 1 ||
                   fail_input(error, "found one count, but a study needs two or more"))) {
        if (scales_is_range(text) && !config->points.text)
            *counts = doublings(pool, counts->items[0], counts->items[1]);
        return true;
    }
    error_prefix(error, "%s: ", entry->key);
    error_locate(error, config->section.file, entry->line);
    return false;
}

bool job_study_read_size(Pool *pool, SweepPath *study, Error *error) {
    const Section *section = &study->config->section;
    const Setting n = study->config->n;
    if (n.text && definition_is_axis(n.text))
        return fail_at(error, section->file, n.line,
                       "n: found '%.80s', but a study varies its workers; give n one size, or a formula such "
                       "as '10k * threads'",
                       n.text);
    if (!study->axes[0])
        return fail_at(
            error, section->file, section->line,
            "[scaling %.80s] has no workers; give one parameter a list or a range, such as 'threads = 1..16'",
            section->name);
    if (!n.text)
        return true;
    Formula *formula = pool_alloc(pool, 1, sizeof *formula);
    Definition *size = path_find(&study->path, "n");
    size->formula = formula;
    size->file = section->file;
    size->line = n.line;
    size->is_whole = true;
    if (formula_parse(pool, n.text, formula, error))
        return true;
    error_prefix(error, "n: ");
    error_locate(error, section->file, n.line);
    return false;
}

Path job_study_path(Pool *pool, const Path *path, const char *name, double workers) {
    Path copy = *path;
    copy.items = memcpy(pool_alloc(pool, path->count, sizeof *path->items), path->items,
                        path->count * sizeof *path->items);
    Definition *definition = path_find(&copy, name);
    if (definition) {
        definition->formula = NULL;
        definition->law = NULL;
        definition->value.word = NULL;
        definition->value.number = workers;
        definition->value.is_helper = true; /* its own axis is no departure */
    }
    return copy;
}

bool job_study_check(Pool *pool, Job *job, const SweepPath *study, Error *error) {
    const Section *section = &study->config->section;
    const char *workers = study->axes[0];
    const Scales *counts = &study->axis_values[0];
    const Path fewest = job_study_path(pool, &study->path, workers, counts->items[0]);
    const Path most = job_study_path(pool, &study->path, workers, counts->items[counts->count - 1]);
    const double at = fmax(1, job->config->budget.at.number);
    const bool is_weak = path_number(&fewest, "n", at) != path_number(&most, "n", at);
    bool workers_reach = false;
    bool n_reaches = false;
    FOR_EACH (const Definition, definition, fewest.items, fewest.count) {
        const char *name = definition->value.name;
        if (!definition->is_passed)
            continue;
        if (definition->value.follows_n && !study->config->n.text && isnan(job->config->budget.at.number))
            return fail_at(error, section->file, section->line,
                           "the target needs n, which this study does not set; add a line such as 'n = "
                           "100k', or 'at' to [budget]");
        n_reaches |= definition->value.follows_n;
        const bool moves =
            !definition->value.word && path_number(&fewest, name, at) != path_number(&most, name, at);
        workers_reach |= moves && !(is_weak && definition->value.follows_n);
        if (moves && !is_weak && !text_equal(name, workers) && !definition->value.is_setting)
            names_add(pool, &job->notes,
                      pool_format(pool,
                                  "'%s' is read as strong, though %s changes with %s. If that is more work, "
                                  "make n follow %s; if not, list %s under settings in [target].",
                                  section->name, name, workers, workers, name));
    }
    if (is_weak && !n_reaches)
        return fail_setting(error, job->config, study->config->n,
                            "n grows with %s but never reaches the target; put {n} in the command, or make a "
                            "parameter depend on n",
                            workers);
    return workers_reach || fail_at(error, section->file, section->line,
                                    "%s never reaches the target, so every count would be the same; put {%s} "
                                    "in the command, [env] or [slurm], or set 'cpus = %s'",
                                    workers, workers, workers);
}
