/* Whether a ceiling, which goes by the mean tick, holds for every tick. */
#ifndef SIMSWEEP_ANALYSE_FRAMES_H
#define SIMSWEEP_ANALYSE_FRAMES_H

#include "analyse/summary.h"

/* Needs the sweep's ceiling. */
DroppedFrame frames_find_dropped(const Run *run, const SweepSummary *sweep);

#endif
