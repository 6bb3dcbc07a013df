/* One whole run: make a world, queue the script's inputs as their ticks come, run the schedule. */
#ifndef ECO_TRIAL_H
#define ECO_TRIAL_H

#include "harness/schedule.h"
#include "harness/script.h"
#include "systems/observer.h"

typedef struct {
    Parameters parameters;
    Vectors vectors;
    Script script; /* borrowed */
    Schedule schedule;
    Observer observer;
} Trial;

/* Where a run ended. */
typedef struct {
    const System *failed; /* NULL unless a system stopped it */
    uint32_t ticks;       /* how many cleanup completed */
    uint32_t foragers, targets;
    uint64_t hash;
} Outcome;

EcoStatus trial_run(Trial *trial, Outcome *outcome, EcoError *error);

#endif
