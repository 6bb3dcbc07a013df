/* Follows every task of a job as its tracer: what each runs, and how it ends. */
#ifndef SIMSWEEP_HOST_SUPERVISOR_TRACE_H
#define SIMSWEEP_HOST_SUPERVISOR_TRACE_H

#include "host/supervisor/accesses.h"
#include "host/supervisor/blame.h"
#include "host/supervisor/start.h"

typedef struct {
    pid_t id;
    Process *process; /* NULL while it is held, until its parent reports having started it */
} Tracee;

typedef struct {
    Pool *pool;
    const Launch *launch;
    Watch *watch;
    Accesses accesses;
    Tracee *tracees; /* that are alive */
    size_t tracee_count;
    Process *first_ended;
    Process *last_ended;
    const char *obstacle; /* for LAUNCH_UNTRACEABLE */
} Trace;

void trace_begin(Trace *trace, pid_t root);

/* Lets a task that has stopped go on, and gives LAUNCH_ENDED; or else why the job must be ended. */
LaunchEnd trace_stop(Trace *trace, pid_t task, int wait_status, int64_t now_ns);

/* For a task that has ended, before it is collected. */
void trace_end(Trace *trace, pid_t task, int wait_status, int64_t now_ns);

bool trace_has_one_process(const Trace *trace);

#endif
