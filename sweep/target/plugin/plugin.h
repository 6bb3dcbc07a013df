/* A plug-in as a target. The driver never loads one itself: a fresh child process does, for each sample. */
#ifndef SIMSWEEP_TARGET_PLUGIN_PLUGIN_H
#define SIMSWEEP_TARGET_PLUGIN_PLUGIN_H

#include "host/topology.h"
#include "plan/job.h"
#include "target/target.h"

/* The file for the config's `plugin`: a bundled name, or a path from the config's folder. */
const char *plugin_locate(Pool *pool, const Config *config, Error *error);

/* Reads its tables. A plug-in that is missing, or that cannot be used, is STATUS_BROKEN, like a missing
 * program. */
bool plugin_describe(Pool *pool, const Config *config, Schema *schema, Error *error);

Target *plugin_open(Pool *pool, const Job *job, const Topology *topology, Error *error);

#endif
