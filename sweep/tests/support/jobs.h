/* Configs given as text, planned against a made-up plug-in when they name one. */
#ifndef SIMSWEEP_TESTS_SUPPORT_JOBS_H
#define SIMSWEEP_TESTS_SUPPORT_JOBS_H

#include "measure/experiment.h"

/* The text is "job.ini". The plug-in has foragers, targets, world, search, threads and ticks. */
bool jobs_plan(Pool *pool, const char *text, RunKind kind, Experiment *experiment, Error *error);

#endif
