/* A shard is NAME.open while its task runs, and NAME.csv once it is whole. To be merged it becomes
 * COUNT.merging, where COUNT is how many samples the run had until then. However many more samples.csv holds
 * after a crash, that many of the shard's are already in it. */
#include "store/shard.h"

#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SHARDS_FOLDER "shards"
#define OPEN ".open"
#define WHOLE ".csv"
#define MERGING ".merging"

static bool rename_shard(const char *from, const char *to, Error *error) {
    return rename(from, to) == 0 || fail_broken(error, "cannot rename %s: %s", from, strerror(errno));
}

static bool start_shard(Store *shard, Error *error) {
    SampleWriter *writer = &shard->writer;
    Manifest manifest;
    if (!manifest_read(writer->pool, shard->folder, &(Run){0}, &manifest, error) ||
        !files_make_folders(files_join(writer->pool, shard->folder, SHARDS_FOLDER), error))
        return false;
    writer->layout = manifest.layout;
    /* A new file, so that an earlier attempt which still runs cannot write into it. */
    unlink(shard->finished_path);
    unlink(writer->path);
    writer->descriptor = open(writer->path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
    if (writer->descriptor < 0)
        return fail_broken(error, "cannot write %s: %s", writer->path, strerror(errno));
    return sample_writer_start(writer, error);
}

Store *store_open_shard(Pool *pool, const char *folder, const char *shard_name, Error *error) {
    if (!*shard_name || strchr(shard_name, '/')) {
        error_set(error, STATUS_BAD_INPUT, "found '%.80s', expected a shard's name without '/'", shard_name);
        return NULL;
    }
    Store *shard = folder_new_store(pool, folder, pool_format(pool, SHARDS_FOLDER "/%s" OPEN, shard_name));
    shard->finished_path = files_join(pool, folder, pool_format(pool, SHARDS_FOLDER "/%s" WHOLE, shard_name));
    if (start_shard(shard, error))
        return shard;
    store_close(shard);
    return NULL;
}

bool store_expect_shards(Store *store, Error *error) {
    return files_make_folders(files_join(store->writer.pool, store->folder, SHARDS_FOLDER), error);
}

bool store_finish_shard(Store *shard, Error *error) {
    const bool is_flushed = sample_writer_flush(&shard->writer, error);
    store_close(shard);
    return is_flushed && rename_shard(shard->writer.path, shard->finished_path, error);
}

static bool list_shards(Pool *pool, const char *folder, const char *extension, Names *paths, Error *error) {
    const char *shards = files_join(pool, folder, SHARDS_FOLDER);
    struct dirent **entries;
    const int count = scandir(shards, &entries, NULL, versionsort);
    if (count < 0)
        return errno == ENOENT || fail_broken(error, "cannot list %s: %s", shards, strerror(errno));
    for (int i = 0; i < count; i++) {
        if (text_equal(strrchr(entries[i]->d_name, '.'), extension))
            names_append(pool, paths, files_join(pool, shards, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return true;
}

/* Passes over those of a merging shard's samples that are among the `stored` ones. */
static bool read_rest(const char *path, size_t stored, SampleSink reading, Error *error) {
    const size_t before = strtoull(basename(path), NULL, 10);
    reading.skipped = stored > before ? stored - before : 0;
    size_t count;
    return reader_read(path, &reading, &count, error);
}

static bool finish_merge(Store *store, Run *run, const char *path, Error *error) {
    return read_rest(path, store->writer.sample_count, folder_copying(store, run), error) &&
           sample_writer_flush(&store->writer, error) &&
           (unlink(path) == 0 || fail_broken(error, "cannot remove %s: %s", path, strerror(errno)));
}

bool shards_recover(Store *store, Run *run, Error *error) {
    Pool scratch = {0};
    Names paths = {0};
    bool is_done = list_shards(&scratch, store->folder, MERGING, &paths, error);
    for (size_t i = 0; is_done && i < paths.count; i++)
        is_done = finish_merge(store, run, paths.items[i], error);
    pool_free(&scratch);
    return is_done;
}

bool store_merge_shards(Store *store, Run *run, bool also_partial, Error *error) {
    Pool scratch = {0};
    Names paths = {0};
    const char *shards = files_join(&scratch, store->folder, SHARDS_FOLDER);
    bool is_done = shards_recover(store, run, error) &&
                   list_shards(&scratch, store->folder, WHOLE, &paths, error) &&
                   (!also_partial || list_shards(&scratch, store->folder, OPEN, &paths, error));
    for (size_t i = 0; is_done && i < paths.count; i++) {
        const char *merging = pool_format(&scratch, "%s/%zu" MERGING, shards, store->writer.sample_count);
        is_done = rename_shard(paths.items[i], merging, error) && finish_merge(store, run, merging, error);
    }
    if (is_done && also_partial)
        rmdir(shards);
    pool_free(&scratch);
    return is_done;
}

/* A shard that has gone since it was listed was merged by the run's writer, and waits for the next reading.
 */
static bool is_gone(const char *path) {
    return access(path, F_OK) != 0 && errno == ENOENT;
}

bool shards_read(const char *folder, size_t stored, const SampleSink *reading, Error *error) {
    Pool scratch = {0};
    Names merging = {0};
    Names whole = {0};
    bool is_read = list_shards(&scratch, folder, MERGING, &merging, error) &&
                   list_shards(&scratch, folder, WHOLE, &whole, error);
    for (size_t i = 0; is_read && i < merging.count; i++)
        is_read = read_rest(merging.items[i], stored, *reading, error) || is_gone(merging.items[i]);
    for (size_t i = 0, count; is_read && i < whole.count; i++)
        is_read = reader_read(whole.items[i], reading, &count, error) || is_gone(whole.items[i]);
    pool_free(&scratch);
    return is_read;
}
