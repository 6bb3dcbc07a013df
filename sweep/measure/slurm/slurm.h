/* Slurm's own commands: sbatch, squeue, scancel and scontrol. */
#ifndef SIMSWEEP_MEASURE_SLURM_SLURM_H
#define SIMSWEEP_MEASURE_SLURM_SLURM_H

#include "config/config.h"

/* The flags for sbatch that [slurm] stands for, with the defaults that it does not override. */
bool slurm_flags(Pool *pool, const Config *config, size_t cpus_per_task, Names *flags, Error *error);

/* Fails, as bad input, on a flag or a value that sbatch does not know. */
bool slurm_try_flags(Pool *pool, const Config *config, const Names *flags, Error *error);

/* The most tasks that one array may have. */
bool slurm_array_limit(Pool *pool, size_t *limit, Error *error);

/* Submits an array of tasks that each run `command` in `folder`, where their logs go. Gives the job's id. */
const char *slurm_submit(Pool *pool, const Names *flags, size_t task_count, const char *folder,
                         const Names *command, Error *error);

typedef struct {
    size_t waiting;
    size_t running;
} QueueCount;

/* Counts the tasks of those jobs that have not ended. */
bool slurm_count(Pool *pool, const Names *jobs, QueueCount *count, Error *error);

bool slurm_cancel(Pool *pool, const Names *jobs, Error *error);

#endif
