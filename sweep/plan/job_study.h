/* What a [scaling NAME] adds to a path: the counts of its workers, and its n. */
#ifndef SIMSWEEP_PLAN_JOB_STUDY_H
#define SIMSWEEP_PLAN_JOB_STUDY_H

#include "plan/job.h"

/* Reads the entry that has a list or a range. */
bool job_study_read_workers(Pool *pool, SweepPath *study, const char *name, const Entry *entry, Error *error);

/* Before the path is linked, since n may be a formula of the workers. */
bool job_study_read_size(Pool *pool, SweepPath *study, Error *error);

/* Once it is linked. */
bool job_study_check(Pool *pool, Job *job, const SweepPath *study, Error *error);

/* A copy of a linked path, in which a parameter is fixed at this count if the path has it. */
Path job_study_path(Pool *pool, const Path *path, const char *name, double workers);

#endif
