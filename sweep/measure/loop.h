/* The one sampling loop. It goes round the slots, so that one noisy spell cannot spoil all of a point's
 * samples, and asks a policy what each should do. It ends after a round in which nothing was run. */
#ifndef SIMSWEEP_MEASURE_LOOP_H
#define SIMSWEEP_MEASURE_LOOP_H

#include "measure/slots.h"

/* What a slot does when its turn comes. */
typedef struct {
    size_t runs_left; /* as far as can be foreseen, with this one; 0 passes */
    Attempt attempt;
    Keep keep;
    double wait_s; /* before the run, if it is above 0 */
} Turn;

/* A plain run that is kept as a sample. */
Turn turn_of(size_t runs_left);

typedef struct Policy Policy;

struct Policy {
    /* It changes nothing, since it is also asked in order to foresee the time left. */
    Turn (*turn)(const Policy *policy, const Slot *slot);

    /* Optional. Before each round, it may add points and choose other slots. */
    bool (*plan)(const Policy *policy, Slots *slots, Error *error);

    /* Optional. After each round, whether the evidence is enough. */
    bool (*is_decided)(const Policy *policy, const Slots *slots);

    void *context;
    size_t repetitions;

    /* If set, a run that would not end within allowed_s of the start is not begun, or is cut short. */
    bool has_time_limit;
    double allowed_s;
};

/* It goes on from whatever samples the points already have. */
bool loop_run(const Policy *policy, Slots *slots, Error *error);

#endif
