/* What the rest of the store needs of the shards that lie in a folder. */
#ifndef SIMSWEEP_STORE_SHARD_H
#define SIMSWEEP_STORE_SHARD_H

#include "store/folder.h"

/* Completes a merge that a crash interrupted. It must come before anything else is appended. */
bool shards_recover(Store *store, Run *run, Error *error);

/* Reads what whole shards hold beyond the `stored` samples of samples.csv, and changes nothing. */
bool shards_read(const char *folder, size_t stored, const SampleSink *reading, Error *error);

#endif
