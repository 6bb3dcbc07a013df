/* A run's folder: run.json holds the plan and its provenance, samples.csv every sample, and config.ini the
 * config. After a crash at any moment, what is there can be read and continued.
 *
 * run.json is replaced whole or not at all. A sample counts only if its `total` row is whole, which the last
 * column shows. A write that fails is taken back. A run with fewer samples than run.json counted is
 * incomplete. */
#ifndef SIMSWEEP_STORE_STORE_H
#define SIMSWEEP_STORE_STORE_H

#include "base/error.h"
#include "model/run.h"

#define STORE_FORMAT 1

/* An open folder, locked against every other writer. */
typedef struct Store Store;

/* Starts a run in `folder`, which is made if need be and must not hold a run already (bad input). With
 * folder NULL it makes a new one under results/, named from the time and the run's title. The columns of
 * samples.csv are fixed here, from the parameters in the plan and the names of the probes. */
Store *store_create(Pool *pool, const char *folder, const Run *run, const Names *probes, Error *error);

/* Such a new folder, and the part of its name that comes from the title. */
const char *store_new_folder(Pool *pool, const char *title, Error *error);
const char *store_folder_name(Pool *pool, const char *title);

/* Reads a run and opens it to add to it, dropping any torn last sample from the file. */
Store *store_reopen(Pool *pool, const char *folder, Run *run, Error *error);

const char *store_folder(const Store *store);

/* Appends all of the sample's rows with one write. Call it before point_add_sample: the repetition is
 * numbered from the attempts that the point has so far. */
bool store_append(Store *store, const Sweep *sweep, const Point *point, const Sample *sample, Error *error);

/* Writes run.json again: before sampling a point that was added to the plan, and at the end. If the run is
 * complete, samples.csv is first flushed to the disk. */
bool store_save(Store *store, const Run *run, Error *error);

/* NULL is ignored. */
void store_close(Store *store);

/* Reads a run without changing anything. A folder that has only the sides of a comparison stands for B. */
bool store_load(Pool *pool, const char *folder, Run *run, Error *error);

/* Reads the A with which the run in that folder took turns. If A is gone, it is a run with no sweeps. */
void store_load_partner(Pool *pool, const char *folder, const Run *b, Run *a);

/* Reads side B from folder/b, or else from the folder itself, and its partner. False if there is no such B.
 */
bool store_load_sides(Pool *pool, const char *folder, Run *a, Run *b);

/* A shard holds the samples that one cluster task takes of one point, beside the run. Opening one takes no
 * lock on the run, and creates or empties the shard's own file; store_append and store_close apply. */
Store *store_open_shard(Pool *pool, const char *folder, const char *shard_name, Error *error);

/* Makes the folder for shards before any task does, since NFS remembers for a while that one was missing. */
bool store_expect_shards(Store *store, Error *error);

/* Marks the shard as whole, and closes it. */
bool store_finish_shard(Store *shard, Error *error);

/* Moves the samples of whole shards into samples.csv and into `run`; with `also_partial`, for when no task is
 * left running, those of the others too. A crash in the middle neither loses nor repeats a sample. */
bool store_merge_shards(Store *store, Run *run, bool also_partial, Error *error);

#endif
