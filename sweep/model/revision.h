/* The commit that a target was built from. */
#ifndef SIMSWEEP_MODEL_REVISION_H
#define SIMSWEEP_MODEL_REVISION_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *commit;    /* the full hash; NULL outside a repository */
    const char *subject;   /* printable */
    const char *committed; /* ISO 8601, UTC */
    bool is_dirty;         /* a tracked file differed from the commit */
} Revision;

typedef struct {
    Revision *items;
    size_t count;
} Revisions;

#endif
