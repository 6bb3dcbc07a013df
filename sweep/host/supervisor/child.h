/* One target, from its start to the end of its last descendant. */
#ifndef SIMSWEEP_HOST_SUPERVISOR_CHILD_H
#define SIMSWEEP_HOST_SUPERVISOR_CHILD_H

#include "host/supervisor/start.h"

/* The supervisor's own descriptors. */
typedef struct {
    int driver;    /* readable during a run only if the driver has gone */
    int signals;   /* a signalfd for SIGCHLD and the signals that ask for an end */
    int own_times; /* its schedstat */
} Senses;

/* False if the supervisor is to stop. Either way no descendant is left. */
bool child_run(Pool *pool, const Senses *senses, const Launch *launch, LaunchResult *result,
               const char **files);

#endif
