/* Reads a sweep's curve against the budget. */
#ifndef SIMSWEEP_ANALYSE_CROSSING_H
#define SIMSWEEP_ANALYSE_CROSSING_H

#include "analyse/summary.h"

/* Fills the ceiling and `at`, from the points and the fit. */
void crossing_read(const Run *run, SweepSummary *summary);

#endif
