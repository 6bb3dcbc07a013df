/* A command as a target. */
#ifndef SIMSWEEP_TARGET_COMMAND_COMMAND_H
#define SIMSWEEP_TARGET_COMMAND_COMMAND_H

#include "host/topology.h"
#include "plan/job.h"
#include "target/target.h"

/* Checks the patterns against a point, before anything is measured. */
bool command_validate(const Config *config, const Point *point, Error *error);

/* The folders that setup prepares go under work_folder, which is emptied now and removed on closing. */
Target *command_open(Pool *pool, const Job *job, const Topology *topology, const char *work_folder,
                     Error *error);

#endif
