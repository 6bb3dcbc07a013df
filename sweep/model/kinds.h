/* The minimum is for identical work only. Where a point's runs are of several kinds, these make its stand_in:
 * a point that holds only times, and is empty while the point's own will do. */
#ifndef SIMSWEEP_MODEL_KINDS_H
#define SIMSWEEP_MODEL_KINDS_H

#include "model/sweep.h"

/* Runs that lost no time, and differ by this factor, did different work. */
#define DIFFERENT_WORK 2.0

/* A slow run among more than this many is a stall, of which the kernel may keep no account. */
enum { RAREST_KIND = 8 };

/* The slow kind of run, if there is one. `latest` is the sample that was just added. */
void kinds_find_slow(Pool *pool, Point *point, const Sample *latest);

/* The mean over the seeds of each round that they have all finished. */
void kinds_average_seeds(Pool *pool, Point *point);

/* Whether a run lost so little time that it is evidence of the job's own work. */
bool kinds_is_clean(double measured_s, double low_s);

#endif
