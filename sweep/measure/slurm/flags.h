/* The options of sbatch that [slurm] stands for. */
#ifndef SIMSWEEP_MEASURE_SLURM_FLAGS_H
#define SIMSWEEP_MEASURE_SLURM_FLAGS_H

#include "plan/job.h"

/* For one point: placeholders are filled, and the defaults that [slurm] does not override are added. */
bool flags_for_point(Pool *pool, const Job *job, const Point *point, Names *flags, Error *error);

/* The value of --NAME=VALUE, or NULL. */
const char *flags_value(Pool *pool, const Names *flags, const char *name);

/* For a run without Slurm: fails if only [slurm] tells two points apart, since they would be the same job. */
bool flags_check_needless(Pool *pool, const Job *job, const Run *run, Error *error);

#endif
