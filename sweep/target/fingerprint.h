/* A digest of the files that make up a target, so that --resume can refuse one that has changed: a plug-in,
 * or the programs and files that a command and its setup name. It has a line "HASH PATH" for each. */
#ifndef SIMSWEEP_TARGET_FINGERPRINT_H
#define SIMSWEEP_TARGET_FINGERPRINT_H

#include "config/config.h"
#include "model/run.h"

const char *fingerprint_take(Pool *pool, const Config *config, const Point *point);

/* The lines that still hold. What the target's own first run changes is its output, not a part of it. */
const char *fingerprint_unchanged(Pool *pool, const char *digest);

/* The first file that is not as it was, or NULL. Until the target has run, only its programs can be told
 * from its output. */
const char *fingerprint_first_change(Pool *pool, const char *digest, bool only_programs);

#endif
