/* Chooses the sizes that why profiles: the largest of each sweep that are quick enough. */
#ifndef SIMSWEEP_MEASURE_SIZES_H
#define SIMSWEEP_MEASURE_SIZES_H

#include "measure/session.h"

/* Tries plain runs, which are not kept, and replaces the points of sweeps that have no samples yet. */
bool sizes_choose(Session *session, Error *error);

#endif
