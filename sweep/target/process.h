/* What the kinds of target share: running a process within the config's limits, and judging its end. */
#ifndef SIMSWEEP_TARGET_PROCESS_H
#define SIMSWEEP_TARGET_PROCESS_H

#include "host/supervisor.h"
#include "host/topology.h"
#include "plan/job.h"
#include "target/output.h"
#include "target/target.h"

/* n, here and the point's parameters: what placeholders stand for. */
Values process_values(Pool *pool, const Config *config, const Point *point);

/* A program with the config's folder, environment and memory limit, whose output goes to `output`. It is
 * not pinned, and has no limit on its time. */
Program process_program(Pool *pool, const Config *config, const Topology *topology, const Values *values,
                        Output *output);

/* Applies the attempt to a program that has its arguments. */
void process_limit(Pool *pool, Program *program, const Topology *topology, size_t cpu_count, double timeout_s,
                   Attempt attempt);

/* A sample that holds all that the launch shows: ok only if it exited with 0, and no process is to blame.
 * `what` names the process in the detail, which the caller ends with process_fail. */
Sample process_judge(Pool *pool, const char *what, const Program *program, const LaunchResult *result,
                     double timeout_s, const Output *output);

/* Marks the sample as failed, with the reason and the tail of the output. It keeps only its files. */
void process_fail(Pool *pool, Sample *sample, SampleStatus status, const char *reason, const Output *output);

#endif
