/* B's cost over A's, with bounds that suit the way in which the two were sampled. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_RATIO_H
#define SIMSWEEP_ANALYSE_COMPARE_RATIO_H

#include "analyse/estimate.h"

/* The most that noise is taken to slow a run by, as a factor. */
#define WORST_NOISE 10.0

typedef enum {
    SAMPLED_APART,
    SAMPLED_IN_TURNS,     /* so that sample i of A and of B saw the same machine */
    SAMPLED_UNTIL_DECIDED /* in turns, and the ratio was looked at after each */
} Sampling;

/* Of the minima, or under SAMPLED_UNTIL_DECIDED as sequential_ratio gives it. The bounds miss the truth with
 * a chance of at most `risk`. They are 0 and infinity where nothing is shown. */
Estimate ratio_of_costs(const Cost *a, const Cost *b, Sampling sampling, double risk);

/* Of counts that repeat, and so need no statistics; otherwise unknown. */
Estimate ratio_of_counts(const Cost *a, const Cost *b, Sampling sampling);

/* The geometric mean of the sizes' own ratios, given with the costs that each is of. */
Estimate ratio_over_sizes(const Estimate *ratios, const Cost *a, const Cost *b, size_t count,
                          Sampling sampling, double risk);

/* Whether no run ended, and one was stopped so long after `seconds` that noise is not why. */
bool ratio_is_surely_above(const Cost *cost, double seconds);

#endif
