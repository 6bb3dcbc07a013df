#include "store/store.h"

#include "base/files.h"
#include "base/secrets.h"
#include "store/shard.h"
#include "table/limits.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define DEFAULT_PARENT "results"

static const char *path_in(const Store *store, const char *name) {
    return files_join(store->writer.pool, store->folder, name);
}

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* The lock dies with the process. A reopened run gets a new samples.csv, so a lock on the file that it
 * replaced does not count. */
static bool open_locked(const Store *store, const char *path, int *descriptor, Error *error) {
    *descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (*descriptor < 0)
        return fail_broken(error, "cannot write %s: %s", path, strerror(errno));
    struct stat opened, named;
    const bool is_held = flock(*descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (is_held || fstat(*descriptor, &opened) != 0 || stat(path, &named) != 0 ||
        opened.st_ino != named.st_ino)
        return fail_at(error, store->folder, 0, "another simsweep is writing to this folder");
    return true;
}

const char *store_folder_name(Pool *pool, const char *title) {
    char *name = pool_format(pool, "%.60s", title && *title ? basename(title) : "run");
    char *extension = strrchr(name, '.');
    if (text_equal(extension, ".ini"))
        *extension = '\0';
    for (char *at = name; *at; at++)
        *at = isalnum((unsigned char)*at) || *at == '_' ? *at : '-';
    return *name ? name : "run";
}

const char *store_new_folder(Pool *pool, const char *title, Error *error) {
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    if (!files_make_folders(DEFAULT_PARENT, error))
        return NULL;
    const char *first = pool_format(pool, DEFAULT_PARENT "/%s-%s", stamp, store_folder_name(pool, title));
    const char *folder = first;
    for (size_t attempt = 2; mkdir(folder, 0777) != 0; attempt++) {
        if (errno != EEXIST) {
            error_set(error, STATUS_BROKEN, "cannot make the folder %s: %s", folder, strerror(errno));
            return NULL;
        }
        folder = pool_format(pool, "%s-%zu", first, attempt);
    }
    return folder;
}

static bool holds_text(const char *path, const char *expected) {
    Pool scratch = {0};
    char *text;
    size_t length;
    const bool is_same = files_read(&scratch, path, LARGEST_MANIFEST, &text, &length, &(Error){0}) &&
                         strcmp(secrets_unmask(&scratch, text), secrets_unmask(&scratch, expected)) == 0;
    pool_free(&scratch);
    return is_same;
}

static bool check_vacant(const Store *store, const Run *run, Error *error) {
    struct stat samples;
    if (exists(path_in(store, MANIFEST_FILE)))
        return fail_at(error, store->folder, 0,
                       "this folder already holds a run; choose another, or finish that run with --resume");
    if (lstat(store->writer.path, &samples) == 0 && samples.st_size > 0)
        return fail_at(error, store->folder, 0,
                       "this folder already holds a " SAMPLES_FILE "; choose another");
    /* A run reads, replaces or deletes what has these names. */
    static const char *const reserved[] = {"shards", "profiles", "slurm/jobs", SAMPLES_FILE ".part"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (exists(path_in(store, reserved[i])))
            return fail_at(error, store->folder, 0,
                           "this folder already holds '%s', a name that a run needs; choose another",
                           reserved[i]);
    const char *config = path_in(store, CONFIG_FILE);
    if (run->provenance.config_text && exists(config) && !holds_text(config, run->provenance.config_text))
        return fail_at(error, store->folder, 0,
                       "this folder already holds a different " CONFIG_FILE "; choose another");
    return true;
}

static bool copy_config(const Store *store, const Run *run, Error *error) {
    const char *path = path_in(store, CONFIG_FILE);
    if (!run->provenance.config_text || exists(path))
        return true;
    const char *text = run->provenance.config_text;
    return files_write(path, text, strlen(text), error);
}

static bool write_manifest(const Store *store, const Run *run, Error *error) {
    const Manifest manifest = {store->writer.layout, store->writer.sample_count};
    return manifest_write(store->folder, run, &manifest, error);
}

/* Until run.json appears the folder holds only an empty samples.csv, and can be used again. From then on it
 * is a run, and store_reopen supplies whatever is missing. */
static bool start_run(Store *store, const Run *run, Error *error) {
    SampleWriter *writer = &store->writer;
    if (!check_vacant(store, run, error) || !open_locked(store, writer->path, &writer->descriptor, error) ||
        !check_vacant(store, run, error))
        return false;
    if (write_manifest(store, run, error) && sample_writer_start(writer, error) &&
        copy_config(store, run, error))
        return true;
    unlink(path_in(store, MANIFEST_FILE));
    unlink(writer->path);
    return false;
}

Store *store_create(Pool *pool, const char *folder, const Run *run, const Names *probes, Error *error) {
    if (folder && (!*folder || (exists(folder) && !files_is_folder(folder)))) {
        error_set(error, STATUS_BAD_INPUT, "'%s' is not a folder", folder);
        return NULL;
    }
    folder = folder ? folder : store_new_folder(pool, run->plan.title, error);
    if (!folder || !files_make_folders(folder, error))
        return NULL;
    Store *store = folder_new_store(pool, folder, SAMPLES_FILE);
    store->writer.layout = columns_of_plan(pool, run, probes);
    if (start_run(store, run, error))
        return store;
    store_close(store);
    return NULL;
}

/* Copying the whole samples to a new file drops a torn one, and undoes whatever a spreadsheet did to the
 * separators, so that new rows match the old. */
static bool rewrite_samples(Store *store, Run *run, Error *error) {
    SampleWriter *writer = &store->writer;
    const char *fresh = path_in(store, SAMPLES_FILE ".part");
    unlink(fresh);
    const SampleSink reading = folder_copying(store, run);
    size_t count;
    if (open_locked(store, fresh, &writer->descriptor, error) && sample_writer_start(writer, error) &&
        reader_read(writer->path, &reading, &count, error) && sample_writer_flush(writer, error) &&
        (rename(fresh, writer->path) == 0 ||
         fail_broken(error, "cannot write %s: %s", writer->path, strerror(errno))))
        return true;
    unlink(fresh);
    return false;
}

static bool continue_run(Store *store, Run *run, Error *error) {
    Manifest manifest;
    if (!manifest_read(store->writer.pool, store->folder, run, &manifest, error))
        return false;
    store->writer.layout = manifest.layout;
    if (!rewrite_samples(store, run, error))
        return false;
    run->results.is_complete &= store->writer.sample_count >= manifest.sample_count;
    return shards_recover(store, run, error) && copy_config(store, run, error);
}

Store *store_reopen(Pool *pool, const char *folder, Run *run, Error *error) {
    Store *store = folder_new_store(pool, folder, SAMPLES_FILE);
    /* The first reading keeps a folder that holds no run untouched; only the one under the lock counts. */
    Pool scratch = {0};
    int old_samples = -1;
    const bool is_open = manifest_read(&scratch, folder, &(Run){0}, &(Manifest){0}, error) &&
                         open_locked(store, store->writer.path, &old_samples, error) &&
                         continue_run(store, run, error);
    pool_free(&scratch);
    if (old_samples >= 0)
        close(old_samples);
    if (is_open)
        return store;
    store_close(store);
    return NULL;
}

const char *store_folder(const Store *store) {
    return store->folder;
}

bool store_append(Store *store, const Sweep *sweep, const Point *point, const Sample *sample, Error *error) {
    return sample_writer_append(&store->writer, sweep, point, sample, error);
}

bool store_save(Store *store, const Run *run, Error *error) {
    return (!run->results.is_complete || sample_writer_flush(&store->writer, error)) &&
           write_manifest(store, run, error);
}
