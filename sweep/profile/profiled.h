/* A target that profiles the points of a run's counted sweeps, and leaves the others to the plain target.
 * Load cannot move a count of instructions, so those are taken for several sizes at once. */
#ifndef SIMSWEEP_PROFILE_PROFILED_H
#define SIMSWEEP_PROFILE_PROFILED_H

#include "target/target.h"

/* Uses the profiler that the run's plan names, with its files under `folder`. It takes over `plain`, and
 * closes that on failure too. */
Target *profiled_open(Pool *pool, const Job *job, const Run *run, const Topology *topology, Target *plain,
                      const char *folder, Error *error);

#endif
