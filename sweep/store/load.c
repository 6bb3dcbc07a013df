/* Reads a run for analysis, in which samples from different CPU models never form one curve. */
#include "store/folder.h"

#include "base/files.h"
#include "store/shard.h"
#include "table/limits.h"

#include <string.h>
#include <unistd.h>

/* A planned sweep keeps the samples of its first model, and has a copy for each other one. */
typedef struct {
    Names models;
    Sweep *copies;
    size_t copy_count;
} Split;

typedef struct {
    Pool *pool;
    Run *run;
    Split *splits; /* one for each planned sweep */
} Loader;

static Sweep copy_plan(Pool *pool, const Sweep *sweep) {
    Sweep copy = *sweep;
    copy.systems = (Names){0};
    copy.points = NULL;
    copy.point_count = 0;
    for (size_t i = 0; i < sweep->systems.count; i++)
        names_add(pool, &copy.systems, sweep->systems.items[i]);
    for (size_t i = 0; i < sweep->point_count; i++) {
        Point *point = sweep_add_point(pool, &copy, sweep->points[i].n);
        point->nominal_n = sweep->points[i].nominal_n;
        point->parameters = sweep->points[i].parameters;
        point->production = sweep->points[i].production;
    }
    return copy;
}

static bool take_sample(void *context, Sweep *sweep, Point *point, const Sample *sample, Error *error) {
    Loader *loader = context;
    Split *split = &loader->splits[sweep - loader->run->results.sweeps];
    const size_t model = sample->cpu_model ? names_add(loader->pool, &split->models, sample->cpu_model) : 0;
    if (model >= MOST_CPU_MODELS)
        return fail_input(error, "the sweep '%.80s' has more CPU models than the limit of %d", sweep->name,
                          MOST_CPU_MODELS);
    if (model > split->copy_count)
        *POOL_APPEND(loader->pool, split->copies, split->copy_count) = copy_plan(loader->pool, sweep);
    Sweep *home = model == 0 ? sweep : &split->copies[model - 1];
    point_add_sample(loader->pool, home, &home->points[point - sweep->points], sample);
    return true;
}

static bool is_in_a_copy(const Split *split, size_t point) {
    for (size_t i = 0; i < split->copy_count; i++)
        if (point_attempts(&split->copies[i].points[point]) > 0)
            return true;
    return false;
}

/* A point that no model measured stays with the first, so that it still shows as missing. */
static void add_part(Pool *pool, Run *run, const Sweep *whole, const Split *split, size_t model) {
    Sweep *part = POOL_APPEND(pool, run->results.sweeps, run->results.sweep_count);
    *part = *whole;
    part->name = pool_format(pool, "%s [%s]", whole->name, split->models.items[model]);
    part->points = NULL;
    part->point_count = 0;
    for (size_t i = 0; i < whole->point_count; i++)
        if (point_attempts(&whole->points[i]) > 0 || (model == 0 && !is_in_a_copy(split, i)))
            *POOL_APPEND(pool, part->points, part->point_count) = whole->points[i];
}

static void split_by_model(Pool *pool, Run *run, const Split *splits) {
    const Sweep *planned = run->results.sweeps;
    const size_t planned_count = run->results.sweep_count;
    run->results.sweeps = NULL;
    run->results.sweep_count = 0;
    for (size_t i = 0; i < planned_count; i++) {
        const Split *split = &splits[i];
        if (split->copy_count == 0) {
            *POOL_APPEND(pool, run->results.sweeps, run->results.sweep_count) = planned[i];
            continue;
        }
        for (size_t model = 0; model <= split->copy_count; model++)
            add_part(pool, run, model == 0 ? &planned[i] : &split->copies[model - 1], split, model);
        names_add(pool, &run->results.notes,
                  pool_format(pool,
                              "The sweep '%s' ran on %zu CPU models, so it is shown as a curve for each.",
                              planned[i].name, split->models.count));
    }
}

/* Release 0.2 did not record the partner, but put the two in `a` and `b` of one folder, or else began them
 * together. */
static void recall_turns(Pool *pool, const char *folder, Run *run) {
    const char *resolved = files_resolve(pool, folder);
    if (run->plan.kind != RUN_IN_TURNS || run->provenance.turns.id || !resolved)
        return;
    const bool is_b = text_equal(basename(resolved), "b");
    const bool is_side = is_b || text_equal(basename(resolved), "a");
    run->provenance.turns =
        (Partnership){.id = is_side ? pool_format(pool, "%.*s", (int)strlen(resolved) - 1, resolved)
                                    : run->provenance.started,
                      .is_until_decided = true,
                      .partner = is_b ? "a" : NULL};
}

static bool is_side_b(Pool *pool, const char *folder) {
    Run run;
    if (!manifest_read(pool, folder, &run, &(Manifest){0}, &(Error){0}))
        return false;
    recall_turns(pool, folder, &run);
    return run.provenance.turns.partner != NULL;
}

bool store_load(Pool *pool, const char *folder, Run *run, Error *error) {
    Manifest manifest;
    const char *within = files_join(pool, folder, "b");
    if (access(files_join(pool, folder, MANIFEST_FILE), F_OK) != 0 && is_side_b(pool, within))
        folder = within;
    if (!manifest_read(pool, folder, run, &manifest, error))
        return false;
    recall_turns(pool, folder, run);
    Loader loader = {pool, run, pool_alloc(pool, run->results.sweep_count, sizeof(Split))};
    const SampleSink reading = {
        .run = run, .layout = &manifest.layout, .take = take_sample, .context = &loader};
    size_t count;
    if (!reader_read(files_join(pool, folder, SAMPLES_FILE), &reading, &count, error) ||
        !shards_read(folder, count, &reading, error))
        return false;
    if (count < manifest.sample_count) {
        run->results.is_complete = false;
        names_add(pool, &run->results.notes,
                  pool_format(pool, SAMPLES_FILE " holds only %zu of the %zu samples that were taken.", count,
                              manifest.sample_count));
    }
    split_by_model(pool, run, loader.splits);
    return true;
}

void store_load_partner(Pool *pool, const char *folder, const Run *b, Run *a) {
    const Partnership *turns = &b->provenance.turns;
    if (!store_load(pool, pool_format(pool, "%s/../%s", folder, turns->partner), a, &(Error){0}) ||
        !text_equal(a->provenance.turns.id, turns->id))
        *a = run_blank(b->plan.kind);
}

bool store_load_sides(Pool *pool, const char *folder, Run *a, Run *b) {
    const char *within = files_join(pool, folder, "b");
    folder = is_side_b(pool, within) ? within : folder;
    if (!is_side_b(pool, folder) || !store_load(pool, folder, b, &(Error){0}))
        return false;
    store_load_partner(pool, folder, b, a);
    return true;
}
