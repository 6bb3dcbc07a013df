/* How far the ratio of two minima can be trusted. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_RATIO_H
#define SIMSWEEP_ANALYSE_COMPARE_RATIO_H

#include "analyse/fit/fit.h"

typedef struct {
    const double *seconds; /* in the order taken */
    size_t count;
    double loss; /* the log of the factor by which other work is known to have raised the minimum */
} Timings;

/* `ratio` is B's minimum over A's. Its interval misses the truth with a chance of at most `risk`, and is NaN
 * if the samples are too few. */
Estimate ratio_interval(double ratio, Timings a, Timings b, bool is_interleaved, double risk);

#endif
