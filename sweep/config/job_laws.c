/* Learns from production's log how its parameters grow. */
#include "analyse/observed.h"
#include "base/files.h"
#include "config/job_target.h"
#include "store/telemetry.h"

#include <math.h>

enum { MAX_LAWS = 60 };

static Names names_to_learn(Pool *pool, const Job *job) {
    Names defined = {0};
    const char *const reserved[] = {"n", "here", "pi", ACTUAL_N};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        names_add(pool, &defined, reserved[i]);
    const Section *production = &job->config->production.section;
    for (size_t i = 0; i < production->entry_count; i++)
        names_add(pool, &defined, production->entries[i].key);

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

static bool learn_from(Pool *pool, const char *file, const Telemetry *log, Job *job, Error *error) {
    if (log->columns.count > MAX_LAWS)
        return fail_at(error, file, 0, "more than the limit of %d observed columns", MAX_LAWS);
    job->law_count = log->columns.count;
    job->laws = pool_alloc(pool, job->law_count, sizeof *job->laws);
    job->law_is_whole = pool_alloc(pool, job->law_count, sizeof *job->law_is_whole);
    for (size_t i = 0; i < job->law_count; i++) {
        if (!observed_learn(log->n, log->values[i], log->rows, &job->laws[i], error)) {
            error_prefix(error, "%s: %s: ", file, log->columns.items[i]);
            return false;
        }
        job->laws[i].name = pool_copy(pool, log->columns.items[i]);
        job->law_is_whole[i] = is_all_whole(log->values[i], log->rows);
        names_add(pool, &job->declared, job->laws[i].name);
    }
    return true;
}

bool job_learn_laws(Pool *pool, Job *job, Error *error) {
    const Config *config = job->config;
    if (!config->production.observed.text)
        return true;
    const char *file = files_join(pool, config->production_folder, config->production.observed.text);
    const Names wanted = names_to_learn(pool, job);
    Pool rows = {0};
    Telemetry log;
    const bool ok =
        telemetry_read(&rows, file, &wanted, &log, error) && learn_from(pool, file, &log, job, error);
    pool_free(&rows);
    if (ok && job->law_count == 0)
        return fail_at(error, file, 0, "found no column to learn from; expected one of: %s",
                       names_join(pool, &wanted, ", "));
    return ok;
}
