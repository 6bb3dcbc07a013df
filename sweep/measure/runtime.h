/* Suits the profiler to the runtime that the job is seen to spend its time in. */
#ifndef SIMSWEEP_MEASURE_RUNTIME_H
#define SIMSWEEP_MEASURE_RUNTIME_H

#include "measure/session.h"

/* Whether the plan's profiler is only a default, which runtime_choose will check or replace. */
bool runtime_is_open(const Config *config, const Run *run);

/* Takes plain runs, which are not kept, if the run is profiled and has no samples yet. For why it settles the
 * plan's profiler. For other runs it fails if the runtime cannot be counted. */
bool runtime_choose(Session *session, Error *error);

#endif
