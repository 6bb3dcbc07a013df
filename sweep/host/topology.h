/* The machine, as far as the user's own CPU mask reaches. */
#ifndef SIMSWEEP_HOST_TOPOLOGY_H
#define SIMSWEEP_HOST_TOPOLOGY_H

#include "base/error.h"
#include "host/watch.h"
#include "model/run.h"

typedef struct {
    Machine machine;
    CpuMask allowed;
    unsigned
        *preferred; /* CPU numbers: the fastest kind first, and one on every core before a second on any */
    size_t count;
    size_t leading_count; /* how many of them are of the first rank */
} Topology;

bool topology_load(Pool *pool, Topology *topology, Error *error);

/* At most `count` of the allowed CPUs. Each turn starts from another of the first rank. */
CpuMask topology_choose(const Topology *topology, size_t count, size_t turn);

/* As a list, such as "0-3,8". */
const char *topology_list(Pool *pool, const CpuMask *mask);

#endif
