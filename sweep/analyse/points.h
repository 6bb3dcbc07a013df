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

/* Fills `curve`, which has room for every point, with those of a system, or of the whole for NOT_FOUND.
 * Gives how many there are. */
size_t points_curve(const SweepSummary *summary, MetricId metric, size_t system, CurvePoint *curve);

#endif
