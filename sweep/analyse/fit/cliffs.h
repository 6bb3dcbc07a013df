/* Names the jumps in a curve, for people. The fit does not depend on which of them are called cliffs. */
#ifndef SIMSWEEP_ANALYSE_FIT_CLIFFS_H
#define SIMSWEEP_ANALYSE_FIT_CLIFFS_H

#include "analyse/fit/fit.h"

/* The points are all usable. */
void cliffs_find(Pool *pool, const CurvePoint *points, size_t count, Fit *fit);

#endif
