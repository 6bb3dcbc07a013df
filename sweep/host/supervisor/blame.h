/* Which process's end, if any, makes a run no sample. */
#ifndef SIMSWEEP_HOST_SUPERVISOR_BLAME_H
#define SIMSWEEP_HOST_SUPERVISOR_BLAME_H

#include "host/launch.h"

typedef struct Process Process;

struct Process {
    Process *parent;     /* NULL for the first */
    Process *next_ended; /* in the order in which they ended */
    pid_t id;
    pid_t starter;       /* the parent's thread that started it */
    const char *program; /* its file */
    const char *command; /* its arguments, joined by spaces */
    bool is_copy;        /* of its parent: it has not called exec */
    bool has_value;      /* it was started with a placeholder's value */
    bool leads_to_value; /* it or a descendant was */
    int64_t cpu_ns;      /* of its own threads that have ended */
    int64_t page_faults; /* of its first thread, once it has ended; 0 for the first process */
    int64_t forked_ns;
    int64_t exec_ns; /* when it last called exec, or 0 */
    int wait_status;
};

/* Whether an argument holds one of the values, and not as part of a longer number, word or path. */
bool blame_has_value(const char *argument, char *const *values);

/* A wrapper such as pyenv's may take more CPU time than a small job, so shells are weighed apart. */
bool blame_is_shell(const Process *process);

/* Fills in the result's culprit and cause, from the processes that have ended. */
void blame_find(const Process *first_ended, const LaunchRequest *request, LaunchResult *result);

#endif
