/* The ratio of two costs that are sampled in turns, with bounds that hold however often they are looked at.
 * So sampling may stop as soon as they decide. They assume nothing of the noise, but that it favours neither
 * side. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_SEQUENTIAL_H
#define SIMSWEEP_ANALYSE_COMPARE_SEQUENTIAL_H

#include "analyse/estimate.h"

/* B's over A's: the median over the turns that both have had, without lost time. The chance that `low` is
 * ever above the truth is at most `risk`, and that `high` is ever below it at most 3%, and far less on a
 * noisy machine. They are 0 and infinity until the turns are enough. */
Estimate sequential_ratio(const Cost *a, const Cost *b, double risk);

#endif
