/* The resident memory of several processes at once, with a page that they share counted once.
 *
 * Only a walk of their page tables shows what they share, and it is too slow to do at every look. So each
 * process's share is weighed that way now and then, and in between follows the kernel's counters, which are
 * cheap: anonymous pages that it gains are its own. Every doubt counts as shared, so the figure is never too
 * high. */
#ifndef SIMSWEEP_HOST_FOOTPRINT_H
#define SIMSWEEP_HOST_FOOTPRINT_H

#include "host/watch.h"

typedef struct {
    int64_t anonymous_bytes;
    int64_t mapped_bytes; /* files and shared memory */
} Resident;

typedef struct {
    pid_t id;
    bool is_new;
    Resident resident;
    int64_t share_bytes;
} ProcessMemory;

typedef struct {
    int64_t peak_bytes;
    int64_t weighing_ns; /* the CPU time that weighing has taken */
    size_t count;
    ProcessMemory processes[WATCH_MAX_TASKS];
} Footprint;

void footprint_begin(Footprint *footprint);

/* It weighs only if that could raise the peak, and has so far taken less than allowed_ns. One process alone
 * is passed over, since the kernel keeps its peak exactly. */
void footprint_look(Footprint *footprint, const ProcessTree *tree, int64_t allowed_ns);

#endif
