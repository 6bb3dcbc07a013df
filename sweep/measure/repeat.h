/* How a user repeats a run that failed with one seed. */
#ifndef SIMSWEEP_MEASURE_REPEAT_H
#define SIMSWEEP_MEASURE_REPEAT_H

#include "config/config.h"
#include "model/sweep.h"

/* The detail of a failure, with the point's current seed before it and a command after. */
const char *repeat_detail(Pool *pool, const Config *config, const Point *point, const char *detail);

#endif
