#include "store/history.h"

#include "base/files.h"
#include "store/fields.h"
#include "store/store.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define INDEX_NAME "history.json"
#define INDEX_MARK "simsweep_history"

enum { DEEPEST_RUN = 4 };

static const ManifestField history_fields[] = {{"title", FIELD_TEXT, offsetof(History, title)},
                                               {"range_count", FIELD_COUNT, offsetof(History, range_count)},
                                               {"max_slowdown", FIELD_NUMBER, offsetof(History, limit)},
                                               {0}};

static const ManifestField entry_fields[] = {
    {"commit", FIELD_NAME, offsetof(HistoryEntry, revision.commit)},
    {"subject", FIELD_TEXT, offsetof(HistoryEntry, revision.subject)},
    {"committed", FIELD_TEXT, offsetof(HistoryEntry, revision.committed)},
    {"failure", FIELD_TEXT, offsetof(HistoryEntry, failure)},
    {"run", FIELD_TEXT, offsetof(HistoryEntry, run_folder)},
    {"before", FIELD_TEXT, offsetof(HistoryEntry, before_folder)},
    {0}};

/* NULL unless it is one of ours. */
static json_t *read_index(const char *path) {
    json_t *json = json_load_file(path, 0, NULL);
    if (json_integer_value(json_object_get(json, INDEX_MARK)) == STORE_FORMAT)
        return json;
    json_decref(json);
    return NULL;
}

bool store_save_history(Pool *pool, const char *folder, const History *history, Error *error) {
    const char *path = files_join(pool, folder, INDEX_NAME);
    json_t *json = read_index(path);
    if (!json && access(path, F_OK) == 0)
        return fail_input(error, "%s is not one that simsweep made; give another --out", path);
    json_decref(json);
    OutputFile file;
    if (!files_make_folders(folder, error) || !files_create(&file, path, error))
        return false;
    json = fields_write(history_fields, history);
    json_t *commits = json_array();
    for (size_t i = 0; i < history->count; i++)
        json_array_append_new(commits, fields_write(entry_fields, &history->entries[i]));
    json_object_set_new(json, INDEX_MARK, json_integer(STORE_FORMAT));
    json_object_set_new(json, "commits", commits);
    json_dumpf(json, file.stream, JSON_INDENT(1));
    json_decref(json);
    return files_commit(&file, error);
}

static bool load_run(Pool *pool, const char *folder, const char *name, Run **loaded, Error *error) {
    if (!name)
        return true;
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *loaded = run;
    return store_load(pool, files_join(pool, folder, name), run, error);
}

static bool load_listed(Pool *pool, const char *folder, const json_t *json, History *history, Error *error) {
    const json_t *commits = json_object_get(json, "commits");
    history->is_in_turns = true;
    bool ok = fields_read(pool, json, history_fields, history, error);
    for (size_t i = 0; ok && i < json_array_size(commits); i++) {
        HistoryEntry *entry = POOL_APPEND(pool, history->entries, history->count);
        ok = fields_read(pool, json_array_get(commits, i), entry_fields, entry, error) &&
             load_run(pool, folder, entry->run_folder, &entry->run, error) &&
             load_run(pool, folder, entry->before_folder, &entry->before, error);
    }
    return ok;
}

static int order_texts(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "");
}

/* Of two runs of one commit: a clean tree's, then one that took turns with another commit, then the later. */
static bool is_better(const HistoryEntry *entry, const HistoryEntry *other) {
    if (entry->revision.is_dirty != other->revision.is_dirty)
        return other->revision.is_dirty;
    if (!entry->before != !other->before)
        return entry->before != NULL;
    return order_texts(entry->run->provenance.started, other->run->provenance.started) >= 0;
}

static bool gather_run(Pool *pool, const char *path, History *history, Error *error) {
    Run *run = NULL;
    if (!load_run(pool, path, ".", &run, error))
        return false;
    const Revision revision = run->provenance.revision;
    if (!revision.commit || !run->results.is_complete) {
        history->runs_without_commit++;
        return true;
    }
    HistoryEntry found = {.revision = revision, .run = run, .run_folder = path};
    if (run->provenance.turns.partner) {
        Run *before = pool_alloc(pool, 1, sizeof *before);
        store_load_partner(pool, path, run, before);
        found.before = before;
        history->limit =
            isnan(run->plan.budget.max_slowdown) ? history->limit : run->plan.budget.max_slowdown;
    }
    HistoryEntry *entry = NULL;
    for (size_t i = 0; !entry && i < history->count; i++)
        if (text_equal(history->entries[i].revision.commit, revision.commit))
            entry = &history->entries[i];
    if (entry && !is_better(&found, entry))
        return true;
    *(entry ? entry : POOL_APPEND(pool, history->entries, history->count)) = found;
    history->title = run->plan.heading ? run->plan.heading : run->plan.title;
    return true;
}

static void add_subfolders(Pool *pool, const char *folder, Names *folders) {
    const Names paths = files_starting_with(pool, folder, "");
    for (size_t i = 0; i < paths.count; i++)
        if (*basename(paths.items[i]) != '.' && files_is_folder(paths.items[i]))
            names_append(pool, folders, paths.items[i]);
}

static int by_date(const void *first, const void *second) {
    const HistoryEntry *a = first;
    const HistoryEntry *b = second;
    int order = order_texts(a->revision.committed, b->revision.committed);
    if (order == 0)
        order = order_texts(a->run->provenance.started, b->run->provenance.started);
    return order != 0 ? order : strverscmp(a->run_folder, b->run_folder);
}

static bool gather(Pool *pool, const char *folder, History *history, Error *error) {
    Names level = {0};
    names_add(pool, &level, folder);
    for (size_t depth = 0; depth <= DEEPEST_RUN; depth++) {
        Names next = {0};
        for (size_t i = 0; i < level.count; i++) {
            /* A gate's run for its other claims gives way to the sides within it. */
            if (access(files_join(pool, level.items[i], "run.json"), F_OK) != 0 ||
                access(files_join(pool, level.items[i], "b/run.json"), F_OK) == 0)
                add_subfolders(pool, level.items[i], &next);
            else if (!gather_run(pool, level.items[i], history, error))
                return false;
        }
        level = next;
    }
    history->range_count = history->count;
    if (history->count < 2)
        return fail_input(error,
                          "found whole runs of fewer than two commits under %s; a run knows its commit if "
                          "its config was in a git repository",
                          folder);
    qsort(history->entries, history->count, sizeof *history->entries, by_date);
    return true;
}

bool store_load_history(Pool *pool, const char *folder, History *history, Error *error) {
    *history = (History){.limit = HISTORY_DEFAULT_LIMIT};
    json_t *json = read_index(files_join(pool, folder, INDEX_NAME));
    const bool ok =
        json ? load_listed(pool, folder, json, history, error) : gather(pool, folder, history, error);
    json_decref(json);
    return ok;
}
