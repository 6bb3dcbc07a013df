/* Everything between a config and a Session: the target's tables, the plan, the folder and the processes. */
#ifndef SIMSWEEP_MEASURE_EXPERIMENT_H
#define SIMSWEEP_MEASURE_EXPERIMENT_H

#include "host/topology.h"
#include "measure/session.h"

/* It points into itself, so it must not be moved. Start it zeroed, then fill in the config. */
typedef struct {
    Config config;
    Schema schema;
    Job job;
    Run run;
    Topology topology;
    Session session;
    bool climbs;
} Experiment;

/* Checks the config against its target. Nothing is measured or written. */
bool experiment_prepare(Pool *pool, Experiment *experiment, Error *error);

/* Prepares, and plans a run of that kind. */
bool experiment_plan(Pool *pool, Experiment *experiment, RunKind kind, Error *error);

/* Lets a run of sweeps that is measured here settle, unless `repetitions` is set, and skip sizes that are far
 * over budget, unless told to measure all. It may then have an open top. Plans the reference too. */
void experiment_plan_climb(Pool *pool, Experiment *experiment, bool measures_all);

/* The most CPUs that any point is pinned to. */
size_t experiment_most_cpus(const Experiment *experiment);

/* Makes the planned run's folder, which is a new one under results/ if `folder` is NULL. */
bool experiment_create(Pool *pool, Experiment *experiment, const char *folder, Error *error);

/* Fills in the session, around a store that is already open. */
bool experiment_attach(Pool *pool, Experiment *experiment, Store *store, Error *error);

/* Starts the target's processes. `work_name` names its scratch folder within the run's. */
bool experiment_open_target(Experiment *experiment, const char *folder, const char *work_name, Error *error);

/* Opens the target in the run's own folder, unless it is open. */
bool experiment_start(Experiment *experiment, Error *error);

/* Opens the target and takes whatever samples the run's kind still needs. */
bool experiment_measure(Experiment *experiment, Error *error);

/* Records that nothing is left to measure. */
bool experiment_complete(Experiment *experiment, Error *error);

/* Safe at any stage. */
void experiment_close(Experiment *experiment);

#endif
