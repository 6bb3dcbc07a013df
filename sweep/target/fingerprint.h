/* Notices when the files that make up a target change: a plug-in, or the programs and files that a command
 * names. A digest has a line "HASH PATH" for each. What the target itself writes is no part of it. */
#ifndef SIMSWEEP_TARGET_FINGERPRINT_H
#define SIMSWEEP_TARGET_FINGERPRINT_H

#include "config/config.h"
#include "model/run.h"

/* The files that a point names, and when each was last written. */
typedef struct {
    Names paths;
    int64_t *written_ns;
} FileStamps;

FileStamps fingerprint_stamp(Pool *pool, const Config *config, const Point *point, bool with_setup);

/* Of a command's programs alone: until it has run, nothing else can be told from its output. */
const char *fingerprint_programs(Pool *pool, const Config *config, const Point *point);

/* Of one file, or of none if the path is NULL. */
const char *fingerprint_file(Pool *pool, const char *path);

/* After a run: adds the stamped files that it left alone, and takes out those that it wrote. */
const char *fingerprint_update(Pool *pool, const char *digest, const FileStamps *before);

/* The first file that is not as it was, or NULL. */
const char *fingerprint_first_change(Pool *pool, const char *digest);

#endif
