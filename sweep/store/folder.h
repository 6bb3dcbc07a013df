/* What the parts of the store share: the open folder, and the shards that lie in it. */
#ifndef SIMSWEEP_STORE_FOLDER_H
#define SIMSWEEP_STORE_FOLDER_H

#include "store/manifest.h"
#include "store/reader.h"
#include "store/store.h"
#include "store/writer.h"

/* It lives in the caller's pool. */
struct Store {
    const char *folder;
    SampleWriter writer;       /* its descriptor also holds the lock on the run */
    const char *finished_path; /* what a shard is renamed to */
};

Store *folder_new_store(Pool *pool, const char *folder, const char *file);

/* A SampleSink that adds each sample both to the store's file and to the run. */
SampleSink folder_copying(Store *store, Run *run);

/* Completes a merge that a crash interrupted. It must come before anything else is appended. */
bool shards_recover(Store *store, Run *run, Error *error);

/* Reads what whole shards hold beyond the `stored` samples of samples.csv, and changes nothing. */
bool shards_read(const char *folder, size_t stored, const SampleSink *reading, Error *error);

#endif
