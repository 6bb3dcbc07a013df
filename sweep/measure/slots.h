/* The points that are being sampled, in the order of their turns. */
#ifndef SIMSWEEP_MEASURE_SLOTS_H
#define SIMSWEEP_MEASURE_SLOTS_H

#include "measure/session.h"

typedef struct {
    Session *session;
    Sweep *sweep;
    size_t index;         /* of its point, whose address changes when the sweep grows */
    size_t pairing;       /* slots that share it are neighbours, and take turns at going first */
    size_t runs;          /* so far, whether or not they were kept as samples */
    double cost_s;        /* by the wall clock, of its latest run; NaN before the first */
    size_t least_samples; /* raised while its point is doubtful */
} Slot;

typedef struct {
    Slot *items;
    size_t count;
} Slots;

static inline Point *slot_point(const Slot *slot) {
    return &slot->sweep->points[slot->index];
}

void slots_add(Pool *pool, Slots *slots, Session *session, Sweep *sweep, Point *point);

/* Adds every point of the sweep. */
void slots_add_sweep(Slots *slots, Session *session, Sweep *sweep);

/* Every point but those of the reference. With several sessions, like points are paired. */
Slots slots_of_sessions(Pool *pool, Session *sessions, size_t session_count);

/* Whichever of a pair runs second may find the machine warmer, so neither always does. */
void slots_swap_pairs(Slots *slots);

/* How long the slot's next run will take: as long as its last, or else as its sweep's smaller sizes suggest.
 * NaN if none of them has run. */
double slots_expected_cost_s(const Slots *slots, const Slot *slot);

#endif
