/* The policies that give every point the same number of samples. */
#ifndef SIMSWEEP_MEASURE_ROUNDS_H
#define SIMSWEEP_MEASURE_ROUNDS_H

#include "measure/loop.h"

/* Warms up, then samples until each point has `repetitions`, or can have no more. */
Policy rounds_policy(size_t repetitions);

bool rounds_run(Slots *slots, size_t repetitions, Error *error);

/* With no warm-up, and for no longer than `allowed_s`. */
bool rounds_run_within(Slots *slots, size_t repetitions, double allowed_s, Error *error);

#endif
