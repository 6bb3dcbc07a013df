/* How much of a run's wall time was lost to other work. A target's own sleeping, I/O, oversubscription
 * and CPU quota are its own cost, and are not counted. */
#ifndef SIMSWEEP_HOST_CONTENTION_H
#define SIMSWEEP_HOST_CONTENTION_H

#include "host/quota.h"

#include <stdbool.h>
#include <stddef.h>

/* Stands for a lost time of which the kernel keeps no account. */
#define LOST_UNKNOWN INT64_C(-1)

/* The account of one task over its life, or over a stretch of it. */
typedef struct {
    int64_t begun_ns;
    int64_t ended_ns;
    int64_t cpu_ns;
    int64_t wait_ns; /* on a run queue */
    uint64_t places; /* a bit for each CPU that it may use, by its number modulo 64 */
} Stint;

/* What the kernel said about a run. */
typedef struct {
    int64_t wall_ns;
    int64_t cpu_ns; /* of all of its tasks, some of which have no stint unless it was traced */
    int64_t cpus;   /* that it was allowed */
    Quota quota;
    bool is_unaccounted;
    const Stint *stints; /* in the order begun */
    size_t stint_count;
    int64_t late_ns; /* how long the supervisor may have kept it waiting, beyond what the stints have */

    /* Of the allowed CPUs over the last ledger_ns, in steps of tick_ns. A very short run has none of this. */
    int64_t ledger_ns;
    int64_t idle_ns;
    int64_t stolen_ns; /* by a hypervisor */
    int64_t tick_ns;
    bool has_rivals; /* other tasks were runnable at the end */
} Contention;

/* The wall time less each of these is a bound on what the run takes with nothing in its way. */
typedef struct {
    int64_t least_ns;
    int64_t most_ns; /* or LOST_UNKNOWN */
} Loss;

Loss contention_loss(const Contention *run);

/* The same for a timed part of the run, which surely bore only the loss that does not fit in the rest. */
Loss contention_loss_within(const Contention *run, int64_t wall_ns, int64_t cpu_ns);

/* NaN for LOST_UNKNOWN. */
double contention_seconds(int64_t lost_ns);

#endif
