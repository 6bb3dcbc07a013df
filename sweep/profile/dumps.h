/* callgrind numbers a process's dumps from 1 again after an exec, and would write over the earlier ones. A
 * keeper renames each as soon as it is written. */
#ifndef SIMSWEEP_PROFILE_DUMPS_H
#define SIMSWEEP_PROFILE_DUMPS_H

#include "base/error.h"

#include <pthread.h>

/* It must not be moved while it runs. */
typedef struct {
    const char *folder;
    int events;
    int watch;
    pthread_t thread;
    bool has_lost;
} DumpKeeper;

bool dumps_keep(DumpKeeper *keeper, const char *folder, Error *error);

/* False if a dump was written over before it could be renamed. */
bool dumps_finish(DumpKeeper *keeper);

#endif
