/* Reads the whole samples in samples.csv or in a shard, and passes over a torn one at the end. */
#ifndef SIMSWEEP_STORE_READER_H
#define SIMSWEEP_STORE_READER_H

#include "base/error.h"
#include "store/columns.h"

typedef struct {
    Run *run; /* the plan, in which every sample must have its point */
    const SampleColumns *layout;

    /* The sample's strings last only as long as the call. */
    bool (*take)(void *context, Sweep *sweep, Point *point, const Sample *sample, Error *error);
    void *context;

    size_t skipped;      /* this many samples at the start are counted but not taken */
    bool is_for_rewrite; /* a column that the layout lacks is then a failure, since it would be lost */
} SampleSink;

/* `count` gets the number of whole samples. */
bool reader_read(const char *path, const SampleSink *reading, size_t *count, Error *error);

#endif
