/* Finds the files that come with simsweep, from where its own program lies. */
#ifndef SIMSWEEP_HOST_INSTALLED_H
#define SIMSWEEP_HOST_INSTALLED_H

#include "base/error.h"
#include "base/pool.h"

const char *installed_program(Pool *pool, Error *error);

/* `relative` under the prefix that holds bin/simsweep, or under the build folder. NULL if it is missing. */
const char *installed_file(Pool *pool, const char *relative, Error *error);

/* A helper program or bundled plug-in, in lib/simsweep. */
const char *installed_private_file(Pool *pool, const char *name, Error *error);

/* Puts simsweep's own folder at the end of PATH, so that a config finds ecosim wherever it was installed. */
void installed_extend_path(Pool *pool);

#endif
