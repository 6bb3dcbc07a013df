/* Whether more samples would change what is known of a point. */
#ifndef SIMSWEEP_ANALYSE_SETTLED_H
#define SIMSWEEP_ANALYSE_SETTLED_H

#include "analyse/estimate.h"

/* Whether the minimum has been seen twice, in samples that lost no time. */
bool point_is_settled(const Point *point);

/* For each of the sweep's points, whether it lies so far off the curve that it should be measured again. */
const bool *sweep_doubtful_points(Pool *pool, const Sweep *sweep);

#endif
