/* What the parts of the store share: the open folder. */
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

#endif
