/* Sweeps that are profiled instead of timed: why's, and those that metric = instructions counts. */
#ifndef SIMSWEEP_MEASURE_COUNTING_H
#define SIMSWEEP_MEASURE_COUNTING_H

#include "measure/session.h"

/* Checks the config's metric and profiler, and gives them to the sweeps of a new plan that they apply to. */
bool counting_plan(Pool *pool, const Config *config, Run *run, Error *error);

/* Fails, with what to do, if the run has a profiler that cannot be used on this machine. */
bool counting_check(Pool *pool, const Run *run, Error *error);

/* Takes the samples that the profiled sweeps still need. An exact count needs only one. */
bool counting_measure(Session *session, Error *error);

#endif
