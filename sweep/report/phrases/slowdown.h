/* What is said of the max_slowdown claim, and of commits. */
#ifndef SIMSWEEP_REPORT_PHRASES_SLOWDOWN_H
#define SIMSWEEP_REPORT_PHRASES_SLOWDOWN_H

#include "report/phrases/phrases.h"

/* The short hash, and whether the tree had changes; NULL if it is not known. */
const char *phrase_revision(Pool *pool, Revision revision);

/* +4.2% or 3.1 times, for a ratio; NULL for NaN. */
const char *phrase_ratio_change(Pool *pool, double ratio);

/* "collide, 12 ms before and 40 ms after"; NULL if no part changed. */
const char *phrase_part_change(Pool *pool, MetricId metric, const PartChange *part);

/* The worst size, the change in exponent and the part that changed most, on one line. */
const char *phrase_slowdown(Pool *pool, const Comparison *comparison);

/* What A is called, with its commit. */
const char *phrase_baseline(Pool *pool, const Comparison *comparison);

#endif
