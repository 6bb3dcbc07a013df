/* The driver's side of the supervisor: runs a program to its end, and reads its output meanwhile. */
#ifndef SIMSWEEP_HOST_SUPERVISOR_H
#define SIMSWEEP_HOST_SUPERVISOR_H

#include "base/error.h"
#include "base/text.h"
#include "host/launch.h"
#include "model/file_use.h"

typedef struct {
    pid_t id; /* 0 unless it is running */
    int socket;
    int streams[2];
    char obstacle[sizeof(LaunchResult){0}.obstacle]; /* why its programs are not traced, or empty */
} Supervisor;

typedef struct {
    const char *folder;
    Names arguments;
    Names environment;     /* NAME=value, on top of the driver's own */
    Names values, guarded; /* see LaunchList */
    LaunchRequest limits;  /* all but the counts */

    /* Stream 0 is stdout and 1 is stderr. */
    void (*on_output)(void *context, size_t stream, const char *bytes, size_t length);
    void *context;
} Program;

/* shared_memory is a descriptor for every program to inherit, or -1. */
bool supervisor_start(Pool *pool, Supervisor *supervisor, int shared_memory, Error *error);

/* Fails if the driver is interrupted or the supervisor has gone, not if the program does. After
 * LAUNCH_UNTRACEABLE it traces no more, and the program is to be run again. */
bool supervisor_run(Pool *pool, Supervisor *supervisor, const Program *program, LaunchResult *result,
                    FileUse *files, Error *error);

/* Returns once nothing that it started is left. A zeroed or stopped Supervisor is ignored. */
void supervisor_stop(Supervisor *supervisor);

#endif
