/* Everything between a config and a Session: the target's tables, the plan, the folder and the processes. */
#ifndef SIMSWEEP_MEASURE_WORKBENCH_H
#define SIMSWEEP_MEASURE_WORKBENCH_H

#include "host/topology.h"
#include "measure/session.h"

/* It points into itself, so it must not be moved. Start it zeroed, then fill in the config. */
typedef struct {
    Config config;
    Schema plugin;
    Job job;
    Run run;
    Topology topology;
    Session session;
} Workbench;

/* Checks the config against its target. Nothing is measured or written. */
bool workbench_prepare(Pool *pool, Workbench *bench, Error *error);

/* Prepares, and plans a run of that kind. */
bool workbench_plan(Pool *pool, Workbench *bench, RunKind kind, Error *error);

/* The most CPUs that any point is pinned to. */
size_t workbench_most_cpus(const Workbench *bench);

/* Makes the planned run's folder, which is a new one under results/ if `folder` is NULL. */
bool workbench_create(Pool *pool, Workbench *bench, const char *folder, Error *error);

/* Fills in the session, around a store that is already open. */
bool workbench_attach(Pool *pool, Workbench *bench, Store *store, Error *error);

/* Starts the target's processes. `work_name` names its scratch folder within the run's. */
bool workbench_open_target(Workbench *bench, const char *folder, const char *work_name, Error *error);

/* Opens the target and takes whatever samples the run's kind still needs. */
bool workbench_measure(Workbench *bench, Error *error);

/* Records that nothing is left to measure. */
bool workbench_complete(Workbench *bench, Error *error);

/* Safe at any stage. */
void workbench_close(Workbench *bench);

#endif
