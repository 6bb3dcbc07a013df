/* Profiles why's sweeps from their smallest sizes up, until the answer is settled or [profile] time is spent.
 */
#ifndef SIMSWEEP_MEASURE_SIZES_H
#define SIMSWEEP_MEASURE_SIZES_H

#include "measure/session.h"

/* The sweeps have no samples yet. Their points are replaced by those that were profiled. */
bool sizes_measure(Session *session, Error *error);

#endif
