/* A size near a point's at which the target has not been run, so that it can have kept nothing for it. */
#ifndef SIMSWEEP_PLAN_NEIGHBOUR_H
#define SIMSWEEP_PLAN_NEIGHBOUR_H

#include "plan/job.h"

/* Adds it to `fresh`, a sweep apart from the run. It tries sizes on either side that are `step` times apart,
 * the nearest first. NULL if none is legal. */
Point *neighbour_plan(Pool *pool, const Job *job, const Run *run, const Sweep *sweep, const Point *point,
                      double step, Sweep *fresh);

#endif
