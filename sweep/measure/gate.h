/* Samples until the claims in [budget] hold, or until it is sure enough that they do not. */
#ifndef SIMSWEEP_MEASURE_GATE_H
#define SIMSWEEP_MEASURE_GATE_H

#include "measure/session.h"

/* For a command that has none of its own, so that a gate always ends. */
double gate_default_timeout_s(const Budget *budget);

bool gate_measure(Session *session, Error *error);

#endif
