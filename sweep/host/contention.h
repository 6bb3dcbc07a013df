/* How much of a run's wall time was lost to other work. A target's own sleeping, I/O, oversubscription
 * and CPU quota are its own cost, and are not counted. */
#ifndef SIMSWEEP_HOST_CONTENTION_H
#define SIMSWEEP_HOST_CONTENTION_H

#include "host/quota.h"

#include <stdbool.h>

/* Stands for a lost time of which the kernel keeps no account. */
#define LOST_UNKNOWN INT64_C(-1)

/* What the kernel said about a run. */
typedef struct {
    int64_t wall_ns;
    int64_t cpu_ns; /* of all of its threads and processes */
    int64_t cpus;   /* that it was allowed */
    Quota quota;
    bool is_unaccounted;

    /* Of the tasks that were seen; one that ends between two looks is missed. */
    int64_t seen_cpu_ns;
    int64_t seen_wait_ns; /* on a run queue */
    int64_t busiest_cpu_ns;
    double serial_share; /* of the CPU time, that was seen to be spent with only one task runnable */

    /* Of the allowed CPUs, in steps of tick_ns. A very short run has none of this. */
    bool has_ledger;
    int64_t idle_ns;
    int64_t stolen_ns; /* by a hypervisor */
    int64_t tick_ns;
    double rivals_per_cpu; /* other tasks that were runnable at the end */
} Contention;

int64_t contention_lost_ns(const Contention *contention);

/* The same for a timed part of the run, which cannot have lost more than the whole. */
int64_t contention_lost_within_ns(const Contention *whole, int64_t wall_ns, int64_t cpu_ns);

/* NaN for LOST_UNKNOWN. */
double contention_seconds(int64_t lost_ns);

#endif
