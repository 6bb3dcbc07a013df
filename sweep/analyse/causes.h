/* What lies behind a sweep's curve: the system that binds it, and the caches that bend it. */
#ifndef SIMSWEEP_ANALYSE_CAUSES_H
#define SIMSWEEP_ANALYSE_CAUSES_H

#include "analyse/summary.h"

/* Fills the binding system and each system's share. The ceiling must be known. */
void causes_find_binding(SweepSummary *summary);

void causes_find_cache_bends(Pool *pool, const Machine *machine, SweepSummary *summary);

#endif
