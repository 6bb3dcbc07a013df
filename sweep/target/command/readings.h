/* What a command's output says: expect, reject, [timers] and [probes]. */
#ifndef SIMSWEEP_TARGET_COMMAND_READINGS_H
#define SIMSWEEP_TARGET_COMMAND_READINGS_H

#include "config/config.h"
#include "model/sample.h"
#include "target/output.h"

/* Compiles the config's patterns, with their placeholders filled, into an empty Output. Failure is bad input.
 * Call readings_close either way. */
bool readings_open(Pool *pool, const Config *config, const Values *values, Output *output, Error *error);

/* Adds the timers and probes to a sample. Gives NULL, or why the output means that the run failed. */
const char *readings_take(Pool *pool, const Config *config, const Values *values, Output *output,
                          Sample *sample);

void readings_close(Output *output);

#endif
