/* What drift means for a sweep's exponent, and for its verdict at budget.at_tick. */
#ifndef SIMSWEEP_ANALYSE_AGES_H
#define SIMSWEEP_ANALYSE_AGES_H

#include "analyse/summary.h"

/* Comes after the prediction at budget.at, whose verdict it may make worse. */
void ages_read(const Run *run, SweepSummary *summary);

/* A claim that holds only as far as the ticks were run, or only by ticks that still fall, is inconclusive. */
void ages_doubt_claim(const Run *run, const SweepSummary *sweep, Claim *claim);

#endif
