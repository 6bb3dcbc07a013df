/* Starts a target, within its limits and under the tracer. */
#ifndef SIMSWEEP_HOST_SUPERVISOR_START_H
#define SIMSWEEP_HOST_SUPERVISOR_START_H

#include "host/launch.h"

typedef struct {
    const LaunchRequest *request;
    char **lists[LIST_COUNT]; /* each ended by NULL */
} Launch;

/* The child fills it in, in memory that the two share, so that getting it ready is not timed. */
typedef struct {
    int64_t started_ns;
    TaskTimes before; /* its account by then */
    int failure;      /* an errno */
    bool is_untraceable;
} Start;

/* Gives the child's id, or -1. The Start is whole once the child has called exec or ended. */
pid_t start_target(const Launch *launch, const volatile Start **shared);

#endif
