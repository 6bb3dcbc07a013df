/* Catches a job that stops doing its work at a large size, as when its int overflows. */
#ifndef SIMSWEEP_MEASURE_COLLAPSE_H
#define SIMSWEEP_MEASURE_COLLAPSE_H

#include "measure/session.h"

/* Fails the largest sizes, if the cost has grown and there has fallen back to that of the cheapest size. */
bool collapse_check(Session *session, Sweep *sweep, Error *error);

#endif
