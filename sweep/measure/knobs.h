/* The policy for knobs: it climbs to the centre, moves each knob, and then checks the leading paths. */
#ifndef SIMSWEEP_MEASURE_KNOBS_H
#define SIMSWEEP_MEASURE_KNOBS_H

#include "measure/session.h"

/* It goes on from whatever the run has. */
bool knobs_measure(Session *session, Error *error);

#endif
