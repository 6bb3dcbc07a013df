/* Bursts of busy work on chosen CPUs, to show what interference does to a measurement. The work is done by
 * child processes, which end with load_stop, with the driver however it dies, or when their time is up. */
#ifndef SIMSWEEP_HOST_LOAD_H
#define SIMSWEEP_HOST_LOAD_H

#include "base/error.h"
#include "host/watch.h"

enum { LOAD_PROCESSES = 3 };

/* A burst comes first, then a rest, and so on. */
typedef struct {
    double burst_s;
    double rest_s;
    double longest_s; /* of them all together */
} LoadRhythm;

/* A zeroed one is stopped. */
typedef struct {
    pid_t processes[LOAD_PROCESSES];
    size_t count;
} Load;

/* On failure nothing is left running. */
bool load_start(Load *load, const CpuMask *cpus, LoadRhythm rhythm, Error *error);

/* Returns once the processes have gone. */
void load_stop(Load *load);

#endif
