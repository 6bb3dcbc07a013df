/* Notices when the files that make up a target change. A digest has a line "HASH PATH" for each. What the
 * target itself writes is no part of it. */
#ifndef SIMSWEEP_TARGET_FINGERPRINT_H
#define SIMSWEEP_TARGET_FINGERPRINT_H

#include "config/config.h"
#include "model/run.h"

/* Of the programs that a command names, which is all that is known before it has been watched. */
const char *fingerprint_programs(Pool *pool, const Config *config, const Point *point);

/* Of one file, or of none if the path is NULL. */
const char *fingerprint_file(Pool *pool, const char *path);

/* Adds the files that were read and never written, and takes out those that were written. */
const char *fingerprint_update(Pool *pool, const char *digest, const Names *read, const Names *written);

/* The first file that is not as it was, or NULL. */
const char *fingerprint_first_change(Pool *pool, const char *digest);

#endif
