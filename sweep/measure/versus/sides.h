/* Each side must run its own code. The files that its build and its runs were seen to use say whether it did.
 * Every failure here is bad input, and names the file and what mends it. */
#ifndef SIMSWEEP_MEASURE_VERSUS_SIDES_H
#define SIMSWEEP_MEASURE_VERSUS_SIDES_H

#include "measure/experiment.h"
#include "measure/versus/builds.h"

/* After the build, with its output if it failed. */
bool sides_check_build(Pool *pool, const Build *build, const char *failure, Error *error);

/* After sampling a build that `builds_make` made, or that was set against one. Any other passes. */
bool sides_check_runs(Pool *pool, Build *build, Experiment *experiment, Error *error);

/* After sampling two builds in turns: of commits, or of two configs, of which A was built first. Where files
 * were not seen, B's run gets the doubt that keeps it from passing. */
bool sides_check_pair(Pool *pool, Build *const *builds, Experiment *experiments, Error *error);

bool sides_is_seen(const Build *build);

/* Runs the config's build, and notes what it made. */
bool sides_build(Pool *pool, Build *build, Error *error);

#endif
