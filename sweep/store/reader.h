/* Reads the whole samples in samples.csv or in a shard, and passes over a torn one at the end. */
#ifndef SIMSWEEP_STORE_READER_H
#define SIMSWEEP_STORE_READER_H

#include "base/error.h"
#include "store/columns.h"
#include "table/sheet.h"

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

/* One row of a samples.csv that has come without its run.json. Its strings last until the next is read. */
typedef struct {
    const char *sweep;
    double n;
    double point;       /* its index in the sweep's plan */
    const char *system; /* NULL for the whole */
    Sample sample;      /* without systems or probes */
} SampleRow;

typedef bool SampleRowTaker(void *context, const SampleRow *row, Error *error);

/* Reads the rest of an open sheet. With no plan to follow, its rows may be in any order. */
bool reader_read_rows(Sheet *sheet, SampleRowTaker *take, void *context, Error *error);

#endif
