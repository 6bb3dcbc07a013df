/* Which system or function a change in cost comes from. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_PARTS_H
#define SIMSWEEP_ANALYSE_COMPARE_PARTS_H

#include "model/sweep.h"

enum { SIDE_A, SIDE_B, SIDES };

typedef struct {
    FunctionName id;     /* a system has only the name, which is NULL if no part changed */
    double costs[SIDES]; /* 0 on a side that does not have it */
} PartChange;

/* With only_dearer, a part that became cheaper is passed over. */
PartChange parts_changed_most(const Sweep *const sweeps[SIDES], const Point *const points[SIDES],
                              bool only_dearer);

#endif
