/* Fails points whose runs did different work, and tells a cache of results from a one-off warm-up. */
#ifndef SIMSWEEP_MEASURE_SAME_WORK_H
#define SIMSWEEP_MEASURE_SAME_WORK_H

#include "measure/session.h"

/* For after each run. If the first was many times slower than the rest, it tries fresh sizes, for no
 * longer than time_limit_s unless that is NaN. */
bool same_work_check(Session *session, Sweep *sweep, Point *point, double time_limit_s, Error *error);

#endif
