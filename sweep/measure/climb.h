/* The policy of `run`: climb from the smallest size, stop once far over budget, and sample each point until
 * its minimum has settled. The run's plan says whether it skips and settles. */
#ifndef SIMSWEEP_MEASURE_CLIMB_H
#define SIMSWEEP_MEASURE_CLIMB_H

#include "measure/session.h"

/* Every sweep but the reference. */
bool climb_measure(Session *session, Error *error);

#endif
