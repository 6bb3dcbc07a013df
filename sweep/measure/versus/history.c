#include "measure/versus/history.h"

#include "base/files.h"
#include "base/index.h"
#include "measure/versus/contest.h"
#include "store/history.h"

#include <string.h>
#include <xxhash.h>

/* Each commit's level is the last one's times a ratio, so errors add up, and a quick pass is too rough. */
enum { LEAST_PAIRS = 10 };

typedef struct {
    Pool *pool;
    Builds *builds;
    const History *history;
    const char *folder;
} Walk;

/* A commit, which is built only if it has to be measured. */
typedef struct {
    HistoryEntry *entry;
    Build build;
} Stop;

const char *history_default_folder(Pool *pool, const Config *config) {
    const char *name = basename(config->file);
    return pool_format(pool, "results/history-%.*s", (int)strcspn(name, "."), name);
}

static const char *pair_name(const Walk *walk, const Stop *a, const Stop *b) {
    const Config *config = &walk->builds->config;
    const char *asked = pool_format(walk->pool, "%s %g %g %g", config->text, config->budget.at.number,
                                    config->measure.repetitions.number, walk->history->limit);
    return pool_format(walk->pool, "pairs/%.12s-%.12s-%08x", a->entry->revision.commit,
                       b->entry->revision.commit, XXH32(asked, strlen(asked), 0));
}

static bool load_pair(Pool *pool, const char *folder, Run *runs) {
    for (size_t side = 0; side < SIDES; side++)
        if (!store_load(pool, files_join(pool, folder, side == SIDE_A ? "a" : "b"), &runs[side],
                        &(Error){0}) ||
            !runs[side].results.is_complete)
            return false;
    return true;
}

static bool build_once(const Walk *walk, Stop *stop, Error *error) {
    if (!stop->build.root &&
        !builds_make(walk->pool, walk->builds, stop->entry->revision, &stop->build, error))
        return false;
    stop->entry->failure = stop->build.failure;
    return true;
}

/* Leaves the runs alone if either commit does not build. */
static bool measure_pair(const Walk *walk, Stop *a, Stop *b, const char *folder, Run *runs, Error *error) {
    if (!build_once(walk, b, error) || (!b->entry->failure && !build_once(walk, a, error)))
        return false;
    if (a->entry->failure || b->entry->failure)
        return true;
    const Question question = {walk->history->limit, .is_two_way = true, .least_pairs = LEAST_PAIRS};
    const Contest *contest = files_remove_tree(folder, error)
                                 ? contest_decide(walk->pool, &a->build, &b->build, question, folder, error)
                                 : NULL;
    for (size_t side = 0; contest && side < SIDES; side++)
        runs[side] = contest->sides[side].run;
    return contest != NULL;
}

static const char *failure_of(Pool *pool, const Run *run) {
    for (const Sweep *sweep = run->results.sweeps; sweep < run->results.sweeps + run->results.sweep_count;
         sweep++)
        for (const Point *point = sweep->points; point < sweep->points + sweep->point_count; point++)
            if (point->failed_count + point->cut_count > 0)
                return pool_format(pool, "at n = %s, %s", units_count(point->n).text,
                                   point->detail ? point->detail : "a run was stopped unfinished");
    return NULL;
}

static bool link_pair(const Walk *walk, Stop *a, Stop *b, Error *error) {
    Pool *pool = walk->pool;
    const char *name = pair_name(walk, a, b);
    const char *folder = files_join(pool, walk->folder, name);
    Run *runs = pool_alloc(pool, SIDES, sizeof *runs);
    if (!load_pair(pool, folder, runs) && !measure_pair(walk, a, b, folder, runs, error))
        return false;
    if (a->entry->failure || b->entry->failure)
        return true;
    a->entry->failure = failure_of(pool, &runs[SIDE_A]);
    /* Nothing else ties the next commit to the curve, so stop, and keep no record that would stop a retry. */
    if (a->entry->failure && a->entry->run_folder)
        return files_remove_tree(folder, error) &&
               fail_broken(error, "%.7s was measured once, but failed the next time: %s",
                           a->entry->revision.commit, a->entry->failure);
    b->entry->failure = failure_of(pool, &runs[SIDE_B]);
    if (a->entry->failure || b->entry->failure)
        return true;
    b->entry->before_folder = files_join(pool, name, "a");
    b->entry->run_folder = files_join(pool, name, "b");
    if (!a->entry->run_folder)
        a->entry->run_folder = b->entry->before_folder;
    return true;
}

bool history_measure(Pool *pool, Builds *builds, History *history, const char *folder, Error *error) {
    /* With sweeps to go by, the cost at budget.at is predicted, as by `run`: that size may be out of reach.
     */
    if (builds->config.sweep_count > 0 && !builds->config.budget.range.text)
        builds->config.budget.at.text = NULL;
    const Walk walk = {pool, builds, history, folder};
    Stop last = {.entry = history->entries};
    if (!store_save_history(pool, folder, history, error))
        return false;
    for (size_t i = 1; i < history->count; i++) {
        Stop next = {.entry = &history->entries[i]};
        if (last.entry->failure) {
            builds_remove(&last.build);
            last = next;
            continue;
        }
        if (!link_pair(&walk, &last, &next, error) || !store_save_history(pool, folder, history, error))
            return false;
        builds_remove(next.entry->failure ? &next.build : &last.build);
        if (!next.entry->failure)
            last = next;
    }
    return true;
}

void history_order(Pool *pool, History *history) {
    Names commits = {0};
    Index positions = {0};
    for (size_t i = 0; i < history->count; i++) {
        const char *commit = history->entries[i].revision.commit;
        *POOL_APPEND(pool, commits.items, commits.count) = commit;
        index_add(&positions, commit, strlen(commit), i);
    }
    const Names ancestry = git_ancestry(pool, ".", &commits);
    HistoryEntry *ordered = NULL;
    size_t count = 0;
    for (size_t i = 0; i < ancestry.count; i++) {
        const size_t position = index_find(&positions, ancestry.items[i], strlen(ancestry.items[i]));
        if (position != NOT_FOUND)
            *POOL_APPEND(pool, ordered, count) = history->entries[position];
    }
    index_free(&positions);
    if (count == history->count)
        history->entries = ordered;
}
