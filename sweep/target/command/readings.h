/* What a command's output says: expect, reject, [timers] and [probes]. */
#ifndef SIMSWEEP_TARGET_COMMAND_READINGS_H
#define SIMSWEEP_TARGET_COMMAND_READINGS_H

#include "target/command/timers.h"

typedef struct Reading Reading;

/* It points into itself, so it must not be moved. */
typedef struct {
    Output output;
    Timers timers;
    Reading *items; /* indexed like the output's first patterns */
    size_t count;
} Readings;

/* Compiles the config's patterns, with their placeholders filled. Failure is bad input. Close the output
 * either way. */
bool readings_open(Pool *pool, const Config *config, const Values *values, Readings *readings, Error *error);

/* Once the output is finished: adds the probes to a sample, and the timers as timers_finish does. Gives NULL,
 * or why the output means that the run failed. */
const char *readings_take(Readings *readings, const Values *values, Sample *sample, double *whole_s);

#endif
