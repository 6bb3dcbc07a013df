#ifndef SIMSWEEP_CLI_WHY_H
#define SIMSWEEP_CLI_WHY_H

#include "analyse/summary.h"
#include "cli/options.h"

/* Where a profile would explain the run, prints on stderr the why command for the same job. */
void why_suggest(Pool *pool, const Options *options, const Summary *summary);

/* The same for knobs, if a sweep that is unchecked, or differs, holds a number still. */
void knobs_suggest(Pool *pool, const Options *options, const Summary *summary);

#endif
