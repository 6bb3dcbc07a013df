/* `why` profiles one seed at each size, and it must be one that has the work to show. */
#ifndef SIMSWEEP_MEASURE_COSTLY_SEED_H
#define SIMSWEEP_MEASURE_COSTLY_SEED_H

#include "model/sweep.h"

/* Leaves the point one seed: that of the size before it, unless `timed`, which has run them all, shows that
 * seed to be lucky here. */
void costly_seed_keep(Pool *pool, const Sweep *sweep, Point *point, const Point *timed);

/* A note that names the seeds that were kept. */
const char *costly_seed_note(Pool *pool, const Sweep *sweep);

#endif
