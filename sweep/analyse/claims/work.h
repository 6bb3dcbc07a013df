/* Whether a point's runs did the same work. If they did not, their minimum is no estimate. */
#ifndef SIMSWEEP_ANALYSE_CLAIMS_WORK_H
#define SIMSWEEP_ANALYSE_CLAIMS_WORK_H

#include "analyse/estimate.h"

typedef enum {
    WORK_SAME,
    WORK_WARMED_UP, /* the first run was slow, but not so at a fresh size */
    WORK_IN_DOUBT,  /* the first run was slow, and may have filled a cache */
    WORK_DIFFERS    /* there is a slow kind of run, which lost time does not explain */
} Work;

Work work_of_point(const Point *point);

/* Whether the slow kind has come often enough to be judged by. */
bool work_keeps_differing(const Point *point);

/* Whether a few more runs may show a slow kind, as another size has; or that its one slow run was a stall. */
bool work_is_unsure(const Sweep *sweep, const Point *point);

/* Whether lost time explains most of how far the samples' mean is above their minimum. */
bool work_scatter_is_lost(const Cost *cost);

/* Whether two runs after the first are far slower than the quickest, with no time lost, if less than twofold.
 */
bool work_is_suspect(const Point *point);

/* Whether enough runs agree, or something vouches for them, for a pass to be more than luck. */
bool work_is_shown(const Run *run, const Point *point);

#endif
