/* A run's jobs in Slurm's queue, followed through a controller that is slow, silent or full. Their ids are
 * kept in the folder, beside a list of points for each array. */
#ifndef SIMSWEEP_MEASURE_SLURM_QUEUE_H
#define SIMSWEEP_MEASURE_SLURM_QUEUE_H

#include "measure/slurm/slurm.h"

#define QUEUE_JOBS_FILE "jobs"

/* Tasks that ask Slurm for the same things. */
typedef struct {
    Names flags;
    Names lines; /* of those that are still to be submitted */
} TaskGroup;

typedef struct {
    Pool *pool;
    const char *folder; /* absolute */
    Names command;      /* that each task runs, with its list as a last argument */
    Names jobs;
    TaskGroup *groups;
    size_t group_count;
} Queue;

/* Reads the ids of earlier jobs, or makes the folder and an empty list of them. */
bool queue_open(Queue *queue, Error *error);

void queue_add_task(Queue *queue, const Names *flags, const char *line);
size_t queue_unsubmitted(const Queue *queue);

/* Submits as many tasks as Slurm takes. It fails if Slurm takes none and `is_idle`, since then no task of
 * ours could make room. */
bool queue_submit(Queue *queue, bool is_idle, Error *error);

bool queue_count(const Queue *queue, QueueCount *count, Error *error);

#endif
