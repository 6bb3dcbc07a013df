/* Searches a sweep's range for the last n within budget before the first crossing. Noise only adds time, so
 * one sample within budget settles a point, and only the final upper end is repeated. */
#ifndef SIMSWEEP_MEASURE_SEARCH_H
#define SIMSWEEP_MEASURE_SEARCH_H

#include "measure/session.h"

/* The search ends when the two sides of the crossing are this close, or are adjacent legal sizes. */
#define SEARCH_PRECISION 1.03

/* Adds points to the sweep, going on from those that it has. A point that fails ends the search. */
bool search_ceiling(Session *session, Sweep *sweep, Error *error);

#endif
