/* What a timed sweep shows of growth that its ceiling does not. */
#ifndef SIMSWEEP_ANALYSE_STEEPNESS_H
#define SIMSWEEP_ANALYSE_STEEPNESS_H

#include "analyse/summary.h"

/* The system that is shown to grow faster than the binding one, and will cost most; NULL if there is none. */
const SystemSummary *steepness_driving_system(const SweepSummary *sweep, double at);

typedef enum { STEEPNESS_NONE, STEEPNESS_MAY_HIDE, STEEPNESS_SHOWN } Steepness;

/* Whether any timed sweep grows faster than n, or is carried so far that such growth could be hidden. */
Steepness steepness_of(const Summary *summary);

#endif
