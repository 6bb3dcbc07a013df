/* Appends samples to samples.csv or to a shard. */
#ifndef SIMSWEEP_STORE_WRITER_H
#define SIMSWEEP_STORE_WRITER_H

#include "base/error.h"
#include "store/columns.h"

#include <sys/types.h>

typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
} Buffer;

/* The caller sets the first four members, and owns the descriptor: an empty file, open for appending. */
typedef struct {
    Pool *pool;
    const char *path;
    int descriptor;
    SampleColumns layout;

    size_t sample_count;
    off_t size;
    Buffer rows;
    Buffer tail; /* the cells that every system's row of one sample ends with */
} SampleWriter;

bool sample_writer_start(SampleWriter *writer, Error *error);

/* If the write fails, the file is cut back to the sample before. */
bool sample_writer_append(SampleWriter *writer, const Sweep *sweep, const Point *point, const Sample *sample,
                          Error *error);

/* Waits until everything is on the disk. */
bool sample_writer_flush(const SampleWriter *writer, Error *error);

#endif
