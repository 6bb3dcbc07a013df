/* Property testing: seeded scenarios, each run under every check, search and vector width. */
#ifndef ECO_SCENARIO_H
#define ECO_SCENARIO_H

#include "harness/faults.h"
#include "harness/script.h"

#include <stdio.h>

enum { SCENARIO_MOST_CUES = 16 };

typedef struct {
    Parameters parameters; /* search is ignored, since every one is run */
    const Fault *fault;    /* or NULL */
    uint32_t cue_count;
    Cue cues[SCENARIO_MOST_CUES]; /* in order of tick */
} Scenario;

/* Later indices are larger. Awkward shapes come round in turn. */
Scenario scenario_generate(uint64_t seed, uint32_t index);

/* Runs it with brute, then requires every other way of running it to reach the same hashes. If a
 * system stops a run, *failed is that system; otherwise it is NULL. */
EcoStatus scenario_run(const Scenario *scenario, const System **failed, EcoError *error);

/* Given a scenario that violates a check, finds one that violates the same check and from which no
 * single step of simplifying does. The error is then that scenario's. */
void scenario_shrink(Scenario *scenario, const System *check, EcoError *error);

/* Writes the flags of `ecosim check --one` that run it again. */
void scenario_write_flags(const Scenario *scenario, FILE *stream);

#endif
