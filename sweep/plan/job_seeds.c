#include "plan/job_seeds.h"

#include "base/units.h"
#include "config/keys.h"

#include <simsweep/plugin.h>
#include <string.h>

enum { MOST_SEEDS = 1000 };

/* A number holds every whole one up to here. */
static const double largest_seed = 0x1p53 - 1;

static bool add_seed(Pool *pool, const Job *job, double seed, Names *names, Error *error) {
    const ParameterSchema *schema = schema_find(job->schema, SEED);
    const char *name = pool_format(pool, "%.0f", seed);
    if (schema && (schema->kind == SIMSWEEP_WORD || seed < schema->minimum || seed > schema->maximum))
        return fail_input(error, "the plug-in does not take the seed %s", name);
    if (names_have(names, name))
        return fail_input(error, "found %s twice", name);
    names_append(pool, names, name);
    return names->count <= MOST_SEEDS || fail_input(error, "more than the limit of %d", MOST_SEEDS);
}

/* A count, or a list. A list of one ends in its comma. */
static bool read_names(Pool *pool, const Job *job, Names *names, Error *error) {
    const Setting seeds = job->config->measure.seeds;
    const char *text = seeds.text ? seeds.text : keys_find("measure", "seeds")->initial;
    double number;
    if (!strchr(text, ',')) {
        if (!units_parse_whole(text, 1, MOST_SEEDS, &number, &(Error){0}))
            return fail_input(error,
                              "found '%.80s', expected a count from 1 to %d, or a list such as 3, 17 (or, "
                              "for one seed, '17,')",
                              text, MOST_SEEDS);
        for (size_t seed = 1; seed <= (size_t)number; seed++)
            if (!add_seed(pool, job, (double)seed, names, error))
                return false;
        return true;
    }
    const Names listed = text_split(pool, text, ',');
    for (size_t i = 0; i < listed.count; i++)
        if ((*listed.items[i] || i == 0) &&
            !(units_parse_whole(listed.items[i], 0, largest_seed, &number, error) &&
              add_seed(pool, job, number, names, error)))
            return false;
    return true;
}

bool job_read_seeds(Pool *pool, Job *job, Error *error) {
    const Config *config = job->config;
    const Setting seeds = config->measure.seeds;
    const Setting over = config->budget.over_seeds;
    if (over.text && !text_equal(over.text, "worst") && !text_equal(over.text, "mean"))
        return fail_setting(error, config, over, "over_seeds: found '%.80s', expected worst or mean",
                            over.text);
    const bool is_taken = names_have(&job->passed, SEED) && !names_have(&job->only_for_slurm, SEED);
    if (seeds.text && job->schema->name && !is_taken)
        return fail_setting(error, config, seeds, "seeds: the target takes none; %s",
                            job->schema->lists_parameters ? "the plug-in needs a parameter named seed"
                                                          : "put {seed} in the command");
    const bool is_fixed = job->schema->lists_parameters || names_have(&job->declared, SEED);
    if (!is_taken || (is_fixed && !seeds.text))
        return true;
    job->seeds.by_mean = text_equal(over.text, "mean");
    job->seeds.is_even = job->seeds.by_mean || config->measure.repetitions.text;
    if (read_names(pool, job, &job->seeds.names, error))
        return true;
    error_prefix(error, "seeds: ");
    error_locate(error, config->file, seeds.line);
    return false;
}

bool job_release_seed(const Job *job, Path *path, Error *error) {
    for (size_t i = 0; job->seeds.names.count > 0 && i < path->count; i++) {
        Definition *definition = &path->items[i];
        definition->is_hidden |= text_equal(definition->value.name, SEED);
        if (definition->formula && names_have(&definition->formula->variables, SEED))
            return fail_at(
                error, definition->file, definition->line,
                "%s: a formula cannot read the seed while seeds vary; give the target {seed} itself",
                definition->value.name);
    }
    return true;
}
