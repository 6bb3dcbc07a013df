/* The policies that give every point the same number of samples. */
#ifndef SIMSWEEP_MEASURE_ROUNDS_H
#define SIMSWEEP_MEASURE_ROUNDS_H

#include "measure/loop.h"

/* A run that takes this many budgets is over, whatever the noise or the warm-up. */
enum { FAR_OVER_BUDGETS = 10 };

/* Warms up, then samples until each point has `repetitions`, or can have no more. */
Policy rounds_policy(size_t repetitions);

bool rounds_run(Slots *slots, size_t repetitions, Error *error);

/* How many the point lacks of `repetitions`, or 0 if it can have no more. */
size_t rounds_samples_left(const Slot *slot, size_t repetitions);

/* Turns the slot's first runs into the warm-ups that [measure] warmup asks for. */
Turn rounds_warm_up(const Slot *slot, Turn turn);

/* The same, but with no warm-up by default. */
Turn rounds_warm_up_if_asked(const Slot *slot, Turn turn);

/* Where to cut short a run that must have every chance, as one that may be warming up; NaN with no budget. */
double rounds_patient_cut_s(const Run *run);

/* With no warm-up, and for no longer than `allowed_s`. */
bool rounds_run_within(Slots *slots, size_t repetitions, double allowed_s, Error *error);

#endif
