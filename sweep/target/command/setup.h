/* A command's `setup`: gives each run a folder as setup left it, for the same point. */
#ifndef SIMSWEEP_TARGET_COMMAND_SETUP_H
#define SIMSWEEP_TARGET_COMMAND_SETUP_H

#include "target/command/script.h"

typedef struct {
    Pool *pool;
    const char *work_folder;
    Names points;  /* the values of each point met so far; the index names its folder */
    bool *is_kept; /* for each of those: a copy of its folder can stand for running setup */
} Setup;

/* Makes the folder, which is the caller's to remove. The sample has the files that setup used elsewhere, and
 * any failure. */
bool setup_prepare(Pool *pool, Setup *setup, Runner *runner, const Values *values, const char **folder,
                   Sample *sample, Error *error);

#endif
