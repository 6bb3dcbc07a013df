/* A run being measured: each sample goes from the target to the disk, and only then into the Run. */
#ifndef SIMSWEEP_MEASURE_SESSION_H
#define SIMSWEEP_MEASURE_SESSION_H

#include "measure/leftovers.h"
#include "plan/job.h"
#include "store/store.h"
#include "target/target.h"

typedef struct {
    double (*now_s)(void);
    void (*sleep)(double seconds);
} Clock;

extern const Clock real_clock;

typedef struct {
    Pool *pool;
    const Job *job;
    Run *run;
    Target *target;
    Store *store;
    const Clock *clock;
    const Machine *machine; /* on which samples are being taken */
    FileUse files;          /* of all the runs that were watched for them: the first at each point */
    Leftovers leftovers;
    const Run *rival;   /* with which it takes turns, seed for seed; or NULL */
    bool is_task;       /* one of a cluster's, whose store is a shard */
    bool keeps_results; /* the target has been shown to cache them */
    bool is_contended;  /* going by the latest sample */
} Session;

typedef enum {
    KEEP_ALL,
    KEEP_TROUBLE, /* a warm-up: its time is no sample, but its failure or timeout counts */
    KEEP_TELLING, /* all but a run that was cut before it showed anything */
    KEEP_UNSTORED /* for a point that is not the run's */
} Keep;

bool session_sample(Session *session, Sweep *sweep, Point *point, Attempt attempt, Keep keep, Error *error);

/* Samples the point once, and again while any of its seeds is due. */
bool session_sample_seeds(Session *session, Sweep *sweep, Point *point, Attempt attempt, Keep keep,
                          Error *error);

/* The part of the point that its latest run was of: that seed's, or else the point itself. */
Point *session_latest_part(Session *session, Point *point);

bool session_fail_point(Session *session, Sweep *sweep, Point *point, const char *detail, Error *error);

/* Whether another sample could change what is known: not after a failure, or a timeout that stands. */
bool session_can_sample(const Session *session, const Sweep *sweep, const Point *point);

#endif
