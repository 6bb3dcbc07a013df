/* Which sizes `run` leaves out as far over budget, and which it adds: in their place, or under an open top.
 */
#ifndef SIMSWEEP_MEASURE_EXTEND_H
#define SIMSWEEP_MEASURE_EXTEND_H

#include "measure/slots.h"

/* Whether the slot may be skipped or cut short at all. */
bool extend_may_skip(const Slot *slot);

/* By what is known so far, so a later sample may change it. */
bool extend_skips(const Slots *slots, const Slot *slot);

/* Adds a point and its slot, if the sweep calls for one. */
bool extend_sweep(Session *session, Sweep *sweep, Slots *slots, Error *error);

#endif
