/* The files that a traced job uses. A seccomp filter stops it at each call that names one. */
#ifndef SIMSWEEP_HOST_SUPERVISOR_ACCESSES_H
#define SIMSWEEP_HOST_SUPERVISOR_ACCESSES_H

#include "host/launch.h"

typedef struct {
    Pool *pool;
    char **guarded; /* ended by NULL */
    void *tree;     /* of Access, for tsearch */
    const char *refused;
    struct Access *busiest; /* of the programs */
} Accesses;

/* For the child, before exec. False where the kernel or the architecture has no such filter. */
bool accesses_filter(void);

/* Notes the call at which the task has stopped. Gives LAUNCH_ENDED unless the job may not go on. */
LaunchEnd accesses_note_call(Accesses *accesses, pid_t task);

void accesses_note_program(Accesses *accesses, const char *path);
void accesses_note_work(Accesses *accesses, const char *program, int64_t cpu_ns);

/* What follows a LaunchResult. It empties the tree. */
const char *accesses_finish(Accesses *accesses, size_t *length);

#endif
