/* All of a config's claims about one build: those that it must meet alone, and max_slowdown against another.
 */
#ifndef SIMSWEEP_MEASURE_VERSUS_GATE_BUILD_H
#define SIMSWEEP_MEASURE_VERSUS_GATE_BUILD_H

#include "analyse/summary.h"
#include "measure/versus/builds.h"

typedef struct {
    const Summary *summary; /* which has a gate */
    const char *folder;     /* that holds its samples */
} GateResult;

/* With a NULL baseline, max_slowdown is left out. `name` is what the user calls the baseline, or NULL. The
 * run for the other claims goes in `out`, and those taken in turns in out/a and out/b. */
bool gate_build(Pool *pool, Build *build, Build *baseline, const char *name, const char *out,
                GateResult *result, Error *error);

#endif
