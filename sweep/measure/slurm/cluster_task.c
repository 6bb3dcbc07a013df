#include "measure/slurm/cluster.h"

#include "analyse/seeds.h"
#include "base/files.h"
#include "base/units.h"
#include "measure/reference.h"
#include "measure/resume.h"
#include "measure/rounds.h"
#include "store/manifest.h"
#include "target/fingerprint.h"

#include <stdlib.h>

enum { SWEEP_FIELD, POINT_FIELD, SAMPLES_FIELD, HASH_FIELD, FIELD_COUNT, LARGEST_LIST = 1 << 24 };

typedef struct {
    Sweep *sweep;
    size_t point;
    size_t samples;
} Task;

const char *cluster_task_line(Pool *pool, const Run *run, const Sweep *sweep, const Point *point) {
    /* The point's hash, or one for each of its seeds. */
    const Names *seeds = &point->seeds.names;
    Text hashes = {0};
    for (size_t i = 0; i < (seeds->count > 0 ? seeds->count : 1); i++) {
        const Point *own = seeds->count > 0 ? point_find_seed(point, seeds->items[i]) : point;
        text_append(pool, &hashes,
                    pool_format(pool, "%s%s", i > 0 ? "/" : "", own && own->hash ? own->hash : ""));
    }
    return pool_format(pool, "%td,%td,%zu,%s", sweep - run->results.sweeps, point - sweep->points,
                       run->plan.repetitions - point_repetitions(point), text_string(&hashes));
}

static bool read_index(const char *text, size_t count, size_t *index, Error *error) {
    double number = 0;
    const bool ok = units_parse_whole(text, 0, (double)count - 1, &number, error);
    *index = ok ? (size_t)number : 0;
    return ok;
}

static bool read_task(Pool *pool, const char *list, Run *run, Task *task, Error *error) {
    const char *id = getenv("SLURM_ARRAY_TASK_ID");
    if (!id)
        return fail_input(error, "task is for Slurm to run; use 'simsweep run --slurm'");
    char *text;
    size_t length;
    if (!files_read(pool, list, LARGEST_LIST, &text, &length, error))
        return false;
    const Names lines = text_split(pool, text, '\n');
    size_t line;
    if (!read_index(id, lines.count, &line, error))
        return false;
    const Names fields = text_split(pool, lines.items[line], ',');
    size_t sweep;
    if (fields.count != FIELD_COUNT ||
        !read_index(fields.items[SWEEP_FIELD], run->results.sweep_count, &sweep, error) ||
        !read_index(fields.items[POINT_FIELD], run->results.sweeps[sweep].point_count, &task->point, error) ||
        !read_index(fields.items[SAMPLES_FIELD], run->plan.repetitions + 1, &task->samples, error))
        return fail_at(error, list, line + 1, "found '%.80s', expected a point of this run",
                       lines.items[line]);
    task->sweep = &run->results.sweeps[sweep];
    Point *point = &task->sweep->points[task->point];
    const Names hashes = text_split(pool, fields.items[HASH_FIELD], '/');
    const Names *seeds = &point->seeds.names;
    for (size_t i = 0; i < hashes.count; i++)
        if (*hashes.items[i])
            (i < seeds->count ? point_seed(pool, point, seeds->items[i]) : point)->hash = hashes.items[i];
    return true;
}

static bool sample(Experiment *experiment, const Task *task, Error *error) {
    Session *session = &experiment->session;
    session->is_task = true;
    if (task->sweep->kind == SWEEP_REFERENCE)
        return reference_sample(session, task->sweep, task->point, 1, error);
    Slots slots = {0};
    slots_add(session->pool, &slots, session, task->sweep, &task->sweep->points[task->point]);
    return rounds_run(&slots, task->samples, error);
}

bool cluster_run_task(Pool *pool, const char *folder, const char *list, Error *error) {
    Experiment experiment = {0};
    Task task;
    if (!manifest_read(pool, folder, &experiment.run, &(Manifest){0}, error) ||
        !read_task(pool, list, &experiment.run, &task, error) ||
        !resume_read_config(pool, &experiment.run, &experiment.config, error) ||
        !experiment_prepare(pool, &experiment, error))
        return false;
    const char *changed = fingerprint_first_change(pool, experiment.run.provenance.target_digest);
    if (changed)
        return fail_input(error, "the target has changed: %s is not as it was when the run started", changed);

    const char *name = pool_format(pool, "%td-%zu", task.sweep - experiment.run.results.sweeps, task.point);
    const bool ok =
        experiment_attach(pool, &experiment, store_open_shard(pool, folder, name, error), error) &&
        experiment_open_target(&experiment, folder, pool_format(pool, ".work-%s", name), error) &&
        sample(&experiment, &task, error) && store_finish_shard(experiment.session.store, error);
    experiment_close(&experiment);
    return ok;
}
