/* [target] build. */
#ifndef SIMSWEEP_TARGET_BUILD_H
#define SIMSWEEP_TARGET_BUILD_H

#include "config/config.h"
#include "model/file_use.h"

/* Runs it in the config's folder, if there is one. A build that fails is STATUS_BROKEN, with its output.
 * `files` may be NULL. */
bool target_build(Pool *pool, const Config *config, FileUse *files, Error *error);

/* Whether one build serves both: it is the same command, in the same folder and surroundings. */
bool target_builds_alike(Pool *pool, const Config *a, const Config *b);

#endif
