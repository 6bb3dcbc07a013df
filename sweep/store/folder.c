#include "store/folder.h"

#include "base/files.h"

#include <unistd.h>

Store *folder_new_store(Pool *pool, const char *folder, const char *file) {
    Store *store = pool_alloc(pool, 1, sizeof *store);
    store->folder = pool_copy(pool, folder);
    store->writer = (SampleWriter){.pool = pool, .path = files_join(pool, folder, file), .descriptor = -1};
    return store;
}

static bool copy_sample(void *context, Sweep *sweep, Point *point, const Sample *sample, Error *error) {
    SampleWriter *writer = context;
    if (!sample_writer_append(writer, sweep, point, sample, error))
        return false;
    point_add_sample(writer->pool, sweep, point, sample);
    return true;
}

SampleSink folder_copying(Store *store, Run *run) {
    return (SampleSink){.run = run,
                        .layout = &store->writer.layout,
                        .take = copy_sample,
                        .context = &store->writer,
                        .is_for_rewrite = true};
}

void store_close(Store *store) {
    if (store && store->writer.descriptor >= 0) {
        close(store->writer.descriptor);
        store->writer.descriptor = -1;
    }
}
