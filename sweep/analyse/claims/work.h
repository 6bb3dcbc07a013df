/* Whether a point's runs did the same work. Runs that differ many times over, with no lost time or disk reads
 * to explain it, did not, and their minimum is no estimate. */
#ifndef SIMSWEEP_ANALYSE_CLAIMS_WORK_H
#define SIMSWEEP_ANALYSE_CLAIMS_WORK_H

#include "model/sweep.h"

typedef enum {
    WORK_SAME,
    WORK_WARMED_UP, /* the first run was slow, but not so at a fresh size */
    WORK_IN_DOUBT   /* the runs differ, and nothing shows why */
} Work;

Work work_of_point(const Point *point);

bool work_ends_slow(const Point *point);

/* Whether slow runs keep coming back after quick ones. */
bool work_varies(const Point *point);

double work_slowest_s(const Point *point);

#endif
