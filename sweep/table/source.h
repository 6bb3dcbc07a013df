/* A text file or pipe, read once through a window, so that memory does not grow with its size. */
#ifndef SIMSWEEP_TABLE_SOURCE_H
#define SIMSWEEP_TABLE_SOURCE_H

#include "base/error.h"
#include "base/pool.h"
#include "table/limits.h"

typedef struct {
    const char *path;
    char *at;    /* the next byte; the reader moves it, and may change the bytes behind it */
    char *end;   /* of what has been read; a NUL stands here */
    size_t line; /* of `at`; the reader counts */
    bool is_drained;

    int descriptor;
    char *buffer;
    size_t total;
} Source;

typedef bool SourceTaker(void *context, Source *source, Error *error);

/* Fills the window, steps over a byte order mark, and has `take` read the rest. Files that are plainly not
 * UTF-8 text are refused. */
bool source_read(const char *path, SourceTaker *take, void *context, Error *error);

bool source_refill(Source *source, Error *error);

/* Brings more than LONGEST_RECORD bytes into view, or all that are left. Pointers into the window go stale.
 */
static inline bool source_fill(Source *source, Error *error) {
    return source->end - source->at > LONGEST_RECORD || source->is_drained || source_refill(source, error);
}

#endif
