/* The parts of job_prepare that read [target] and [production]'s log. */
#ifndef SIMSWEEP_PLAN_JOB_TARGET_H
#define SIMSWEEP_PLAN_JOB_TARGET_H

#include "plan/job.h"

/* Fills the job's schema, passed, declared, referenced and settings. */
bool job_read_names(Pool *pool, const Schema *schema, Job *job, Error *error);

/* Learns a law for each column of `observed` that the job can use and [production] does not define. */
bool job_learn_laws(Pool *pool, Job *job, Error *error);

/* Checks each name in settings, clock and [budget] against what exists. */
bool job_check_names(Pool *pool, const Job *job, Error *error);

#endif
