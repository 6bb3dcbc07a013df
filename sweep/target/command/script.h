/* Runs `command`, `setup` or `build`. */
#ifndef SIMSWEEP_TARGET_COMMAND_SCRIPT_H
#define SIMSWEEP_TARGET_COMMAND_SCRIPT_H

#include "target/process.h"

typedef struct {
    const Config *config;
    const Topology *topology;
    Supervisor supervisor;
} Runner;

typedef struct {
    const char *what; /* for messages */
    Program program;
    double timeout_s;
    bool may_cut_off_a_feeder; /* so that its shell ends with SIGPIPE's status, having skipped nothing */
    bool is_build; /* its processes may fail, as configure's tests do, or stay, as a compiler's server does */
    LaunchResult result;
} Script;

/* The output must be closed afterwards. */
Script script_prepare(Pool *pool, const Runner *runner, const char *what, const char *text,
                      const Values *values, Output *output);

void script_limit(Pool *pool, const Runner *runner, Script *script, size_t cpu_count, double timeout_s,
                  Attempt attempt);

/* Finishes the output. */
bool script_run(Pool *pool, Runner *runner, Script *script, Sample *sample, Error *error);

#endif
