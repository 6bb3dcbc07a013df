/* The seeds of a job, from {seed}, [measure] seeds and [budget] over_seeds. */
#ifndef SIMSWEEP_PLAN_JOB_SEEDS_H
#define SIMSWEEP_PLAN_JOB_SEEDS_H

#include "plan/job.h"

/* It needs the job's names. */
bool job_read_seeds(Pool *pool, Job *job, Error *error);

/* Where seeds vary, takes the parameter `seed` out of the path's points, and refuses a formula that reads it.
 */
bool job_release_seed(const Job *job, Path *path, Error *error);

#endif
