/* Slurm's own commands: sbatch, squeue, scancel and scontrol. A job is named as `sbatch --parsable` prints
 * it: ID, or ID;CLUSTER. */
#ifndef SIMSWEEP_MEASURE_SLURM_SLURM_H
#define SIMSWEEP_MEASURE_SLURM_SLURM_H

#include "config/config.h"

/* All but the first fill the error. */
typedef enum {
    SLURM_DONE,
    SLURM_REFUSED,
    SLURM_SILENT, /* the controller did not answer, though it may have acted */
    SLURM_FULL    /* the user may have no more tasks in the queue for now */
} SlurmReply;

/* Fails, as bad input, on a flag or a value that sbatch does not know. */
bool slurm_try_flags(Pool *pool, const Config *config, const Names *flags, Error *error);

/* The most tasks that one array may have. */
bool slurm_array_limit(Pool *pool, const Names *flags, size_t *limit, Error *error);

/* An array of tasks that each run `command` in `folder`, where their logs go. */
typedef struct {
    Names flags;
    size_t task_count;
    const char *folder;
    Names command;
} JobArray;

SlurmReply slurm_submit(Pool *pool, const JobArray *array, const char **job, Error *error);

/* After a silent sbatch: the job with the array's name and folder that is not yet known, or NULL. */
SlurmReply slurm_find(Pool *pool, const JobArray *array, const Names *known, const char **job, Error *error);

bool slurm_is_job(const char *text);

typedef struct {
    size_t waiting;
    size_t running;
    size_t lost; /* that have lately ended in any way but well */
} QueueCount;

SlurmReply slurm_count(Pool *pool, const Names *jobs, QueueCount *count, Error *error);

bool slurm_cancel(Pool *pool, const Names *jobs, Error *error);

#endif
