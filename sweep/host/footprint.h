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
    int64_t mapped_bytes; /* files, shared memory and hugetlbfs */
} Resident;

typedef struct {
    pid_t id;
    bool is_new;
    Resident resident;
    int64_t share_bytes;
} ProcessMemory;

typedef struct {
    int64_t peak_bytes;
    int64_t checked_bytes; /* the peak when the free memory was last read */
    int64_t weighing_ns;   /* the CPU time that weighing has taken */
    size_t count;
    ProcessMemory processes[WATCH_MAX_TASKS];
} Footprint;

void footprint_begin(Footprint *footprint);

/* It weighs only if that could raise the peak, and has so far taken less than allowed_ns. */
void footprint_look(Footprint *footprint, const ProcessTree *tree, int64_t allowed_ns);

/* The same for a job of one process, which needs no weighing. */
void footprint_glance(Footprint *footprint, pid_t process);

/* Whether the job has grown since this was last asked, and the machine or its cgroup has little left. */
bool footprint_is_crowding(Footprint *footprint);

#endif
