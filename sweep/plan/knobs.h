/* The points of a run of knobs. Its first sweep climbs to the centre; the rest are added around that. */
#ifndef SIMSWEEP_PLAN_KNOBS_H
#define SIMSWEEP_PLAN_KNOBS_H

#include "plan/job.h"

/* The sweep that climbs: along production, or else the first sweep, up to budget.at or the top of the range.
 */
bool knobs_plan(Pool *pool, const Job *job, Run *run, Error *error);

/* Adds a sweep for each parameter that the target takes, with a point for each other word or a first move. */
void knobs_plan_around(Pool *pool, const Job *job, Run *run, const Point *centre);

/* Adds the point with the knob at about `factor` times its value, unless it cannot be there or already is. */
bool knobs_plan_move(Pool *pool, const Job *job, Sweep *sweep, const Point *centre, double factor);

/* Adds the paths through the centre: its own, one for each of the `suspects` growing with n too, and one for
 * each sweep that grows other things. */
void knobs_plan_paths(Pool *pool, const Job *job, Run *run, const Point *centre, const Names *suspects);

#endif
