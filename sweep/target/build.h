/* [target] build. */
#ifndef SIMSWEEP_TARGET_BUILD_H
#define SIMSWEEP_TARGET_BUILD_H

#include "config/config.h"

/* Runs it in the config's folder, if there is one. A build that fails is STATUS_BROKEN, with its output. */
bool target_build(Pool *pool, const Config *config, Error *error);

#endif
