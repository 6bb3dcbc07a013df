/* What the rest of the store needs of the shards that lie in a folder. Each has the columns of
 * samples.csv, and its name gives its state:
 *
 *     NAME.open      the task is running, or was lost; merged only when no task is left
 *     NAME.csv       whole; a report includes it even before it is merged
 *     COUNT.merging  being merged into a samples.csv that had COUNT samples */
#ifndef SIMSWEEP_STORE_SHARD_H
#define SIMSWEEP_STORE_SHARD_H

#include "store/folder.h"

/* Completes a merge that a crash interrupted. It must come before anything else is appended. */
bool shards_recover(Store *store, Run *run, Error *error);

/* Reads what whole shards hold beyond the `stored` samples of samples.csv, and changes nothing. */
bool shards_read(const char *folder, size_t stored, const SampleSink *reading, Error *error);

#endif
