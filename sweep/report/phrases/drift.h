/* Ticks that rise or fall as a run goes on. */
#ifndef SIMSWEEP_REPORT_PHRASES_DRIFT_H
#define SIMSWEEP_REPORT_PHRASES_DRIFT_H

#include "report/phrases/phrases.h"

/* A rise, a warm-up that was left out or has not ended, and memory that grows. */
void phrases_add_drift(Pool *pool, Phrases *caveats, const SweepSummary *sweep);

/* Where a rise leads, as whole sentences; NULL unless the ticks rise. */
const char *phrase_drift_outlook(Pool *pool, const SweepSummary *sweep, double at_tick);

/* What takes the place of "Within budget." where the ticks rise; otherwise NULL. */
const char *phrase_drift_finding(Pool *pool, const SweepSummary *sweep, double at_tick);

/* A claim's reason, with what the ticks' course adds to it or puts in its place. */
const char *phrase_drift_claim(Pool *pool, const Claim *claim, const char *reason);

#endif
