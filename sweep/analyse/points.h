/* A sweep's points, judged one by one, and the curves through them. */
#ifndef SIMSWEEP_ANALYSE_POINTS_H
#define SIMSWEEP_ANALYSE_POINTS_H

#include "analyse/summary.h"
#include "analyse/track.h"

/* All but the local slope. */
PointSummary point_summarise(const Run *run, const Point *point);

/* Fills the points, the systems' curves and the fits. */
SweepSummary points_summarise(Pool *pool, const Run *run, const Sweep *sweep);

Track points_minima(Pool *pool, const SweepSummary *summary);

/* The fit that the minima would give with the time lost to other work taken off. */
Fit points_fit_unimpeded(Pool *pool, const SweepSummary *summary);

#endif
