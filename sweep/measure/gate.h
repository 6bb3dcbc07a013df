/* Samples until the claims in [budget] hold, or until it is sure enough that they do not. */
#ifndef SIMSWEEP_MEASURE_GATE_H
#define SIMSWEEP_MEASURE_GATE_H

#include "measure/session.h"

bool gate_measure(Session *session, Error *error);

#endif
