/* Builds and judges commits until the first bad one is found, or no more can be learnt. */
#ifndef SIMSWEEP_MEASURE_VERSUS_BISECT_H
#define SIMSWEEP_MEASURE_VERSUS_BISECT_H

#include "analyse/compare/bisection.h"
#include "measure/versus/builds.h"

/* The samples go under `folder`. */
bool bisect_search(Pool *pool, Builds *builds, Bisection *bisection, const char *folder, Error *error);

#endif
