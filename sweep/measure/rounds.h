/* Sampling in rounds: every point once, then every point again, so that one noisy spell cannot spoil all of
 * a point's samples. It goes on from whatever samples the points already have. */
#ifndef SIMSWEEP_MEASURE_ROUNDS_H
#define SIMSWEEP_MEASURE_ROUNDS_H

#include "measure/session.h"

/* A point to be sampled. */
typedef struct {
    Session *session;
    Sweep *sweep;
    Point *point;
    size_t pairing; /* slots that share it are neighbours, and take turns at going first */
    double cost_s;  /* by the wall clock, of its latest sample; NaN before the first */
} Slot;

typedef struct {
    Slot *items;
    size_t count;
} Slots;

void slots_add(Pool *pool, Slots *slots, Session *session, Sweep *sweep, Point *point);

/* Every point but those of the reference. With several sessions, like points are paired. */
Slots slots_of_sessions(Pool *pool, Session *sessions, size_t session_count);

/* Warms up, then samples until each point has `repetitions`, or can have no more. */
bool rounds_run(Slots *slots, size_t repetitions, Error *error);

#endif
