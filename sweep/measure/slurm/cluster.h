/* A run measured by Slurm: a task for each point, each writing a shard that the driver merges. The run's
 * folder slurm/ holds the ids of its jobs, a list of points for each array, and the tasks' logs. */
#ifndef SIMSWEEP_MEASURE_SLURM_CLUSTER_H
#define SIMSWEEP_MEASURE_SLURM_CLUSTER_H

#include "measure/experiment.h"

/* Checks [slurm], and that Slurm answers, before a folder is made. */
bool cluster_check(Pool *pool, const Experiment *experiment, Error *error);

bool cluster_has_run(Pool *pool, const char *folder);

/* Collects from any earlier jobs, submits what is missing, and waits for it. With `detaches` it does not
 * wait, and the run may be left incomplete; otherwise a point that is still missing is a failure. */
bool cluster_measure(Experiment *experiment, bool detaches, Error *error);

/* A line of an array's list: which point, how many samples, and the state hash of any earlier ones. */
const char *cluster_task_line(Pool *pool, const Run *run, const Sweep *sweep, const Point *point);

/* What each task does: samples the point on its line of the list. */
bool cluster_run_task(Pool *pool, const char *folder, const char *list, Error *error);

#endif
