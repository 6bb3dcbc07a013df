/* Turns a job into a Run that has points and no samples. */
#ifndef SIMSWEEP_PLAN_PLAN_H
#define SIMSWEEP_PLAN_PLAN_H

#include "plan/job.h"

/* RUN_SWEEP has each sweep and grid. RUN_CEILING has each sweep, checked whole but left with its first
 * point, since the search adds its own. RUN_GATE has what the claims in [budget] need. RUN_IN_TURNS, for
 * comparing commits, has budget.at, and budget.range or else each sweep. */
bool plan_run(Pool *pool, const Job *job, RunKind kind, Run *run, Error *error);

/* Whether [budget] has a claim that needs no other commit to compare with. */
bool plan_has_own_claims(const Config *config);

/* RUN_SWEEP, unless the config has no sweep and is written for the gate. */
RunKind plan_kind_for(const Config *config);

/* Adds the point that the path gives for n, or finds the one that is already there at the same actual_n. */
Point *plan_point(Pool *pool, const Job *job, const Path *path, Sweep *sweep, double n, Error *error);

/* NULL for a sweep that follows production, as the gate's and the reference do. */
const SweepPath *plan_path_of(const Job *job, const Sweep *sweep);

/* The n that gives the first legal size at or above `size`. */
double plan_n_reaching(const Path *path, double size);

/* Whether the target can be run along production's path. */
bool plan_can_run_production(Pool *pool, const Job *job);

/* Adds a sweep along production's path, passing over scales that the target does not take. */
void plan_reference(Pool *pool, const Job *job, const Scales *scales, Run *run);

/* Gives the points of a stored or imported run this job's production to be checked against. */
bool plan_attach_production(Pool *pool, const Job *job, Run *run, Error *error);

/* The sweep's own path, or else production's. */
const Path *plan_path_followed(const Job *job, const Sweep *sweep);

/* The first range that has no top, or NULL. */
const Setting *plan_open_range(const Config *config);

#endif
