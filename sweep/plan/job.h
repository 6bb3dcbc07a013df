/* A config checked against its target: production's path, and one for each sweep and grid. */
#ifndef SIMSWEEP_PLAN_JOB_H
#define SIMSWEEP_PLAN_JOB_H

#include "config/config.h"
#include "config/scales.h"
#include "model/sweep.h"
#include "plan/path.h"
#include "plan/production.h"

enum { JOB_MAX_POINTS = 20000 };

typedef struct {
    const PathConfig *config;
    Path path;
    Scales scales;       /* of n; a grid has one */
    const char *axes[2]; /* a grid's crossed parameters or a study's one, and their values */
    Scales axis_values[2];
} SweepPath;

typedef struct {
    const Config *config;
    const Schema *schema;
    DeclaredProduction *declared_production;
    Names passed;         /* what the target takes: a plug-in's parameters, or a command's placeholders */
    Names only_for_slurm; /* those of them that only [slurm] has */
    Names declared;       /* every parameter that any section sets */
    Names referenced;     /* what formulas and patterns read */
    Names settings;
    Names cpu_timers;
    Seeds seeds;
    Formula cpus; /* has no variables unless [target] cpus follows parameters */
    ObservedLaw *laws;
    bool *law_is_whole;
    size_t law_count;
    Path production;
    SweepPath *sweep_paths; /* indexed like Config.sweeps */
    Names notes;            /* for the user, on what is legal but may be a mistake */
} Job;

bool job_is_study(const SweepPath *sweep_path);

/* How many CPUs a point is pinned to; 0 for all. */
size_t job_cpu_count(const Job *job, const Point *point);

/* The schema is the target's, and zeroed for a config that only declares production. */
bool job_prepare(Pool *pool, const Config *config, const Schema *schema, Job *job, Error *error);

/* Fails unless the target can be run along this path: each placeholder has a value, and n reaches it. */
bool job_check_runnable(Pool *pool, const Job *job, const Path *path, Error *error);

#endif
