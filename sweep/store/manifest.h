/* run.json: everything about a run but its samples. */
#ifndef SIMSWEEP_STORE_MANIFEST_H
#define SIMSWEEP_STORE_MANIFEST_H

#include "base/error.h"
#include "store/columns.h"

#define MANIFEST_FILE "run.json"
#define SAMPLES_FILE "samples.csv"
#define CONFIG_FILE "config.ini"

/* What run.json says of samples.csv. */
typedef struct {
    SampleColumns layout;
    size_t sample_count; /* when it was written; the file may have gained more since */
} Manifest;

/* The file is replaced whole or not at all. */
bool manifest_write(const char *folder, const Run *run, const Manifest *manifest, Error *error);

bool manifest_read(Pool *pool, const char *folder, Run *run, Manifest *manifest, Error *error);

/* samples.csv knows a sweep by its name, so no two may share one. */
bool manifest_check_names(const Run *run, Error *error);

#endif
