/* Finds workers that were given as a size. */
#ifndef SIMSWEEP_ANALYSE_SCALING_FALLING_H
#define SIMSWEEP_ANALYSE_SCALING_FALLING_H

#include "analyse/summary.h"

/* Whether the time falls from the start, by more than noise or a slow first size can explain. */
bool falling_curve(const Run *run, const SweepSummary *sweep);

#endif
