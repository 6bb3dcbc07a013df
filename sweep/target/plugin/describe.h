/* Reads a plug-in's tables. */
#ifndef SIMSWEEP_TARGET_PLUGIN_DESCRIBE_H
#define SIMSWEEP_TARGET_PLUGIN_DESCRIBE_H

#include "config/config.h"
#include "model/schema.h"

/* A plug-in that is missing, or that cannot be used, is STATUS_BROKEN, like a missing program. */
bool plugin_describe(Pool *pool, const Config *config, Schema *schema, Error *error);

#endif
