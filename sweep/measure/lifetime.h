/* Runs a plug-in for as long as production does, or as near to that as time allows. */
#ifndef SIMSWEEP_MEASURE_LIFETIME_H
#define SIMSWEEP_MEASURE_LIFETIME_H

#include "measure/session.h"

/* Sets the point's least_ticks, by trial runs that are not stored, so that a sample fits in allowed_s. */
bool lifetime_choose(Session *session, const Sweep *sweep, Point *point, double allowed_s, Error *error);

#endif
