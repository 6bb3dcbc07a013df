/* Runs `command`, `setup` or `build`, and judges the end of every part of it. */
#ifndef SIMSWEEP_TARGET_COMMAND_SCRIPT_H
#define SIMSWEEP_TARGET_COMMAND_SCRIPT_H

#include "config/command_line.h"
#include "target/process.h"

typedef struct {
    const Config *config;
    const Topology *topology;
    Supervisor supervisor;
} Runner;

typedef struct {
    const char *what; /* for messages */
    Program program;
    Names parts;
    double timeout_s;
    bool may_leave_processes; /* they are ended all the same */
    LaunchResult result;
    size_t failed_part; /* the first, or NOT_FOUND */
    int failed_status;
} Script;

/* Refuses a form in which a crash could not be seen. An absent setting passes. */
bool script_check(Pool *pool, const Config *config, Setting setting, Error *error);

/* The output must be closed afterwards. */
Script script_prepare(Pool *pool, const Runner *runner, const char *what, const char *text,
                      const Values *values, Output *output);

void script_limit(Pool *pool, const Runner *runner, Script *script, size_t cpu_count, double timeout_s,
                  Attempt attempt);

/* Finishes the output. The sample is ok only if no part failed. */
bool script_run(Pool *pool, Runner *runner, Script *script, Sample *sample, Error *error);

#endif
