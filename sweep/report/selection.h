/* Which sweeps, points and systems a table or picture shows. */
#ifndef SIMSWEEP_REPORT_SELECTION_H
#define SIMSWEEP_REPORT_SELECTION_H

#include "analyse/summary.h"

typedef struct {
    size_t *items;
    size_t count;
} Indices;

/* The sweeps and then the reference, and NULL after those. */
const SweepSummary *select_sweep(const Summary *summary, size_t index);
size_t select_sweep_count(const Summary *summary);

/* At most `limit` indices below `count`, evenly spread, with both ends. */
Indices select_evenly(Pool *pool, size_t count, size_t limit);

/* About `limit` points evenly spread, and always the two around the first crossing. */
Indices select_points(Pool *pool, const SweepSummary *sweep, size_t limit);

/* At most `limit` systems, the costliest first. */
Indices select_systems(Pool *pool, const SweepSummary *sweep, size_t limit);

/* The system's predicted share of the whole at budget.at, or NaN. */
double select_share_at(const SweepSummary *sweep, const SystemSummary *system);

/* Whether it has 2% of the time now, or will at budget.at, or else drives the growth. */
bool select_system_matters(const SweepSummary *sweep, const SystemSummary *system);

#endif
