/* What is said of memory beside time. Each gives NULL if it has nothing to say. */
#ifndef SIMSWEEP_REPORT_PHRASES_MEMORY_H
#define SIMSWEEP_REPORT_PHRASES_MEMORY_H

#include "report/phrases/phrases.h"

/* What is needed at budget.at, where it has a budget or outgrows the machine. */
const char *phrase_memory_needed(Pool *pool, const Run *run, const SweepSummary *sweep, const char *subject);

/* Which of two budgets binds first, and how far the other would go. */
const char *phrase_first_limit(Pool *pool, const Run *run, const SweepSummary *sweep);

/* The smallest size that was skipped or stopped for its memory, and why. */
const char *phrase_no_room(Pool *pool, const SweepSummary *sweep);

/* How much of the resident peak lies outside the heap that was profiled. */
const char *phrase_unaccounted(Pool *pool, const SweepSummary *sweep);

/* Where the peak changed most from A to B. */
const char *phrase_memory_change(Pool *pool, const Comparison *comparison);

#endif
