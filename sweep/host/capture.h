/* Runs a helper program, such as gnuplot or sbatch, to its end. Targets are run by the supervisor instead. */
#ifndef SIMSWEEP_HOST_CAPTURE_H
#define SIMSWEEP_HOST_CAPTURE_H

#include "base/error.h"
#include "base/pool.h"

#include <sys/types.h>

typedef struct {
    const char *const *arguments;   /* ended by NULL; the first is looked up on PATH */
    const char *const *environment; /* changes, ended by NULL: "NAME=value" sets and "NAME" removes */
    const char *input;              /* sent over a pipe; may be NULL */
    size_t input_length;
} CaptureRequest;

typedef struct {
    bool is_missing; /* there is no such program */
    char *output;    /* ended by a NUL, but may hold others */
    size_t output_length;
} Capture;

/* Fails, with what the program wrote to stderr, unless it ran and exited with 0. */
bool capture_run(Pool *pool, const CaptureRequest *request, Capture *capture, Error *error);

/* Only starts the program, with descriptors[i] as its descriptor i. It gets a session of its own, so that
 * Ctrl-C reaches the driver alone. Gives 0 or an errno. */
int capture_spawn(Pool *pool, const CaptureRequest *request, const int *descriptors, int count, pid_t *child);

/* This process's environment with those changes, ended by NULL. */
char **capture_environment(Pool *pool, const char *const *changes);

#endif
