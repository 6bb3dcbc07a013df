/* A sweep's points, judged one by one, and the curves through them. */
#ifndef SIMSWEEP_ANALYSE_POINTS_H
#define SIMSWEEP_ANALYSE_POINTS_H

#include "analyse/summary.h"
#include "analyse/track.h"

/* All but the local slope. */
PointSummary point_summarise(const Run *run, const Point *point);

/* Fills the points, the systems' curves and the fits. */
SweepSummary points_summarise(Pool *pool, const Run *run, const Sweep *sweep);

/* Whether the fit takes the point at n to have been disturbed. */
bool points_is_set_aside(const SweepSummary *summary, double n);

Track points_minima(Pool *pool, const SweepSummary *summary);

/* The curve of the whole, had each sample lost the most time that it may have. */
Fit points_fit_lows(Pool *pool, const SweepSummary *summary);

#endif
