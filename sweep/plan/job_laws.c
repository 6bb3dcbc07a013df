/* Learns from production's log how its parameters grow. */
#include "analyse/axis/observed.h"
#include "base/files.h"
#include "import/telemetry.h"
#include "plan/definition.h"
#include "plan/job_target.h"

#include <math.h>
#include <simsweep/plugin.h>
#include <string.h>
#include <strings.h>

enum { MAX_LAWS = 60, SHORTEST_STEM = 4 };

static Names names_to_learn(Pool *pool, const Job *job) {
    Names defined = {0};
    const char *const reserved[] = {"n", "here", "pi", ACTUAL_N};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        names_add(pool, &defined, reserved[i]);
    const Section *production = &job->declared_production->config.section;
    for (size_t i = 0; i < production->entry_count; i++)
        names_add(pool, &defined, definition_name(job, &production->entries[i]));

    Names wanted = {0};
    const Names *const sources[] = {&job->passed, &job->declared, &job->referenced, &job->schema->probes};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        for (size_t j = 0; j < sources[i]->count; j++) {
            const char *name = sources[i]->items[j];
            if (!names_have(&defined, name) && !names_have(&job->settings, name))
                names_add(pool, &wanted, name);
        }
    }
    return wanted;
}

static bool is_all_whole(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]) && values[i] != floor(values[i]))
            return false;
    return true;
}

/* As num_foragers, foragerCount and foragres resemble foragers. A short name must stand as a word. */
static bool resembles(Pool *pool, const char *column, const char *parameter) {
    const size_t length = strlen(parameter);
    if (names_nearest(&(Names){&parameter, 1}, column))
        return true;
    if (length >= SHORTEST_STEM) {
        const bool is_plural = length > SHORTEST_STEM && parameter[length - 1] == 's';
        return strcasestr(column, pool_copy_n(pool, parameter, length - is_plural)) != NULL;
    }
    char *position = NULL;
    for (const char *word = strtok_r(pool_copy(pool, column), "_-. ()[]", &position); word;
         word = strtok_r(NULL, "_-. ()[]", &position))
        if (strcasecmp(word, parameter) == 0)
            return true;
    return false;
}

/* A parameter that the log has under another name would seem to hold still in production, and a sweep that
 * holds it still would seem to match. */
static bool check_coverage(Pool *pool, const char *file, const Telemetry *log, const Names *wanted, Job *job,
                           Error *error) {
    Names defaults = {0};
    for (size_t i = 0; i < wanted->count; i++) {
        const char *name = wanted->items[i];
        if (!names_have(&job->passed, name) || names_have(&log->columns, name))
            continue;
        for (size_t j = 0; j < log->unused.count; j++)
            if (resembles(pool, log->unused.items[j], name))
                return fail_at(
                    error, file, 0,
                    "nothing takes the column '%.80s', and production has no value for %s; rename the "
                    "column to %s or, if it is something else, set %s in [production]",
                    log->unused.items[j], name, name, name);
        if (schema_find(job->schema, name))
            names_add(pool, &defaults, name);
    }
    if (defaults.count == 0)
        return true;
    const char *unused = log->unused.count == 0
                             ? ""
                             : pool_format(pool, " Columns of the log that nothing takes: %.200s.",
                                           names_join(pool, &log->unused, ", "));
    names_add(
        pool, &job->notes,
        pool_format(
            pool,
            "Neither the log nor [production] gives these, so production has the plug-in's defaults: %s.%s",
            names_join(pool, &defaults, ", "), unused));
    return true;
}

/* A word that holds throughout the log is as good as a line of [production]. */
static bool adopt_word(Pool *pool, const char *name, const char *word, Job *job, Error *error) {
    const ParameterSchema *schema = schema_find(job->schema, name);
    if (schema ? schema->kind != SIMSWEEP_WORD
               : !names_have(&job->passed, name) && !names_have(&job->declared, name))
        return fail_input(error, "found '%.80s', expected a number", word);
    if (schema && !names_have(&schema->words, names_spelling(&schema->words, word)))
        return fail_input(error, "found '%.80s'; %s", word, names_suggest(pool, &schema->words, word));
    if (strpbrk(word, "\"\\\n"))
        return fail_input(error, "found '%.80s', expected a plain word; set it in [production]", word);
    PathConfig *production = &job->declared_production->config;
    Section *section = &production->section;
    /* The entries are the config's own, and must stay as they are. */
    Entry *entries = pool_alloc(pool, section->entry_count + 1, sizeof *entries);
    for (size_t i = 0; i < section->entry_count; i++)
        entries[i] = section->entries[i];
    entries[section->entry_count++] =
        (Entry){pool_copy(pool, name), pool_format(pool, "\"%s\"", word), production->observed.line};
    section->entries = entries;
    return true;
}

static bool learn_law(Pool *pool, const Telemetry *log, size_t column, Job *job, Error *error) {
    const ParameterSchema *schema = schema_find(job->schema, log->columns.items[column]);
    if (schema && schema->kind == SIMSWEEP_WORD)
        return fail_input(error, "found no word, expected one of %s; set it in [production]",
                          names_join(pool, &schema->words, ", "));
    ObservedLaw *law = &job->laws[job->law_count];
    if (!observed_learn(log->n, log->values[column], log->rows, law, error))
        return false;
    law->name = pool_copy(pool, log->columns.items[column]);
    job->law_is_whole[job->law_count++] = is_all_whole(log->values[column], log->rows);
    return true;
}

static bool learn_from(Pool *pool, const char *file, const Telemetry *log, Job *job, Error *error) {
    if (log->columns.count > MAX_LAWS)
        return fail_at(error, file, 0, "more than the limit of %d observed columns", MAX_LAWS);
    job->laws = pool_alloc(pool, log->columns.count, sizeof *job->laws);
    job->law_is_whole = pool_alloc(pool, log->columns.count, sizeof *job->law_is_whole);
    for (size_t i = 0; i < log->columns.count; i++) {
        const char *name = log->columns.items[i];
        if (log->words[i] ? !adopt_word(pool, name, log->words[i], job, error)
                          : !learn_law(pool, log, i, job, error)) {
            error_prefix(error, "%s: %s: ", file, name);
            return false;
        }
        names_add(pool, &job->declared, name);
    }
    return true;
}

bool job_learn_laws(Pool *pool, Job *job, Error *error) {
    const DeclaredProduction *production = job->declared_production;
    if (!production->config.observed.text)
        return true;
    const char *file = files_join(pool, production->folder, production->config.observed.text);
    const Names wanted = names_to_learn(pool, job);
    Pool rows = {0};
    Telemetry log;
    const bool ok = telemetry_read(&rows, file, &wanted, &log, error) &&
                    check_coverage(pool, file, &log, &wanted, job, error) &&
                    learn_from(pool, file, &log, job, error);
    pool_free(&rows);
    if (ok && log.columns.count == 0)
        return fail_at(error, file, 0, "found no column to learn from; expected one of: %s",
                       names_join(pool, &wanted, ", "));
    return ok;
}
