/* A hook is a script in profile/hooks/, which a runtime loads as it starts, in each process of the job. It
 * makes the file started.ID in the folder $SIMSWEEP_STACKS, and at the end replaces it with stacks.ID, which
 * holds folded stacks. */
#ifndef SIMSWEEP_PROFILE_HOOKS_H
#define SIMSWEEP_PROFILE_HOOKS_H

#include "profile/profilers.h"

/* As Profiler.check. */
bool hooks_check(Pool *pool, Error *error);

/* Where they are installed, once hooks_check has passed. */
const char *hooks_folder(Pool *pool);

Wrapper hooks_wrap(Pool *pool, const Recording *recording);

/* Fails if a process left no stacks. `variable` is the one that loads the hook. */
bool hooks_read(const Recording *recording, const char *variable, Tally *tally, Error *error);

#endif
