/* Checks that each sweep grows on the axis that production grows on. */
#ifndef SIMSWEEP_ANALYSE_AXIS_AXIS_H
#define SIMSWEEP_ANALYSE_AXIS_AXIS_H

#include "analyse/summary.h"

/* Fills `axis` of each sweep, and of the reference if there is one. */
void axis_check_all(Pool *pool, const Run *run, SweepSummary *sweeps, size_t count, SweepSummary *reference);

#endif
