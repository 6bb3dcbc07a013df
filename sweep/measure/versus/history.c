#include "measure/versus/history.h"

#include "base/files.h"
#include "base/index.h"
#include "config/keys.h"
#include "measure/versus/pair.h"
#include "measure/versus/sides.h"
#include "plan/production.h"
#include "store/history.h"
#include "target/fingerprint.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#define INPUTS_FILE "inputs"

/* Each commit's level is the last one's times a ratio, so errors add up, and a quick pass is too rough. */
enum { LEAST_PAIRS = 10 };

typedef struct {
    Pool *pool;
    Builds *builds;
    History *history;
    const char *folder;
    const char *key; /* of all that is asked */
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

/* Which variables a job reads cannot be seen, so all count but those that only tell one login or CI job from
 * the next. */
static bool is_input(const char *variable) {
    static const char *const passing[] = {"_=",
                                          "PWD=",
                                          "OLDPWD=",
                                          "SHLVL=",
                                          "TERM",
                                          "COLUMNS=",
                                          "LINES=",
                                          "SSH_",
                                          "XDG_SESSION_",
                                          "TMUX",
                                          "STY=",
                                          "WINDOW",
                                          "DISPLAY=",
                                          "DBUS_",
                                          "GNOME_TERMINAL_",
                                          "VSCODE_",
                                          "HOSTNAME=",
                                          "INVOCATION_ID=",
                                          "JOURNAL_STREAM=",
                                          "SYSTEMD_EXEC_PID=",
                                          "GITHUB_",
                                          "ACTIONS_",
                                          "RUNNER_",
                                          "CI_",
                                          "GITLAB_"};
    for (size_t i = 0; i < COUNT_OF(passing); i++)
        if (text_after(variable, passing[i]))
            return false;
    return true;
}

/* A digest of what is known before a run: the config with its flags and its files, the CPU, and the
 * variables. */
static const char *key_of(Pool *pool, Config *config, Error *error) {
    const DeclaredProduction *production = production_read(pool, config, error);
    Topology topology;
    if (!production || !topology_load(pool, &topology, error))
        return NULL;
    Names asked = {0};
    names_append(pool, &asked, config->text);
    names_append(pool, &asked, config->folder);
    names_append(pool, &asked, config->measure.seeds.text);
    names_append(pool, &asked, topology.machine.cpu_model);
    FOR_EACH (const Key, key, config_keys, config_key_count)
        if (text_equal(key->section, "target") || text_equal(key->section, "budget") ||
            text_equal(key->section, "measure"))
            names_append(pool, &asked, pool_format(pool, "%g", keys_setting(key, config)->number));
    if (config->production.from.text)
        names_append(pool, &asked,
                     fingerprint_file(pool, files_join(pool, config->folder, config->production.from.text)));
    if (production->config.observed.text)
        names_append(
            pool, &asked,
            fingerprint_file(pool, files_join(pool, production->folder, production->config.observed.text)));
    const char *text = names_join(pool, &asked, "\n");
    uint64_t sum = XXH3_64bits(text, strlen(text));
    for (char **variable = environ; *variable; variable++)
        sum += is_input(*variable) ? XXH3_64bits(*variable, strlen(*variable)) : 0;
    return pool_format(pool, "%016" PRIx64, sum);
}

/* A digest of the files that the two read and neither commit holds, such as a compiler or shared data. A pair
 * that has none is measured again. */
static bool save_inputs(const Walk *walk, const Build *a, const Build *b, const char *folder, Error *error) {
    walk->history->is_unseen |= !sides_is_seen(a) || !sides_is_seen(b);
    if (walk->history->is_unseen)
        return true;
    Pool scratch = {0};
    FileUse files = {0};
    const FileUse *const uses[] = {&a->made, &a->ran, &b->made, &b->ran};
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        file_use_merge(&scratch, &files, uses[i]);
    paths_leave_out(&files.read, walk->builds->temporary.folder);
    paths_leave_out(&files.read, walk->builds->repository.git_folder);
    const char *digest = fingerprint_update(&scratch, NULL, &files.read, &files.written);
    const bool is_saved =
        files_write(files_join(&scratch, folder, INPUTS_FILE), digest, strlen(digest), error);
    pool_free(&scratch);
    return is_saved;
}

static bool load_pair(Pool *pool, const char *folder, Run *runs) {
    char *digest;
    size_t length;
    if (!files_read(pool, files_join(pool, folder, INPUTS_FILE), INT32_MAX, &digest, &length, &(Error){0}) ||
        fingerprint_first_change(pool, digest))
        return false;
    for (size_t side = 0; side < SIDES; side++)
        if (!store_load(pool, files_join(pool, folder, side == SIDE_A ? "a" : "b"), &runs[side],
                        &(Error){0}) ||
            !runs[side].results.is_complete || builds_failure_in(pool, &runs[side]))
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
    if (!build_once(walk, a, error) || (!a->entry->failure && !build_once(walk, b, error)))
        return false;
    if (a->entry->failure || b->entry->failure)
        return true;
    const Question question = {walk->history->limit, .is_two_way = true, .least_pairs = LEAST_PAIRS};
    const ExperimentPair *pair = files_remove_tree(folder, error)
                                     ? pair_decide(walk->pool, &a->build, &b->build, question, folder, error)
                                     : NULL;
    for (size_t side = 0; pair && side < SIDES; side++)
        runs[side] = pair->sides[side].run;
    return pair && save_inputs(walk, &a->build, &b->build, folder, error);
}

static bool link_pair(const Walk *walk, Stop *a, Stop *b, Error *error) {
    Pool *pool = walk->pool;
    const char *name = pool_format(pool, "pairs/%.12s-%.12s-%s", a->entry->revision.commit,
                                   b->entry->revision.commit, walk->key);
    const char *folder = files_join(pool, walk->folder, name);
    Run *runs = pool_alloc(pool, SIDES, sizeof *runs);
    if (!load_pair(pool, folder, runs) && !measure_pair(walk, a, b, folder, runs, error))
        return false;
    if (a->entry->failure || b->entry->failure)
        return true;
    a->entry->failure = builds_failure_in(pool, &runs[SIDE_A]);
    /* Nothing else ties the next commit to the curve. */
    if (a->entry->failure && a->entry->run_folder)
        return fail_broken(error, "%.7s was measured once, but failed the next time: %s",
                           a->entry->revision.commit, a->entry->failure);
    b->entry->failure = builds_failure_in(pool, &runs[SIDE_B]);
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
    const Walk walk = {pool, builds, history, folder, key_of(pool, &builds->config, error)};
    if (!walk.key)
        return false;
    builds->sizes_folder = pool_format(pool, "%s/sizes-%s", folder, walk.key);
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
