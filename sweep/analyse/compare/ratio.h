/* How far the ratio of two minima can be trusted. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_RATIO_H
#define SIMSWEEP_ANALYSE_COMPARE_RATIO_H

#include "analyse/fit/fit.h"
#include "model/metric.h"

typedef struct {
    const double *seconds; /* in the order taken */
    size_t count;
    double loss; /* the log of the factor by which other work is known to have raised the minimum */
} Timings;

/* `ratio` is B's minimum over A's. Its interval misses the truth with a chance of at most `risk`. */
Estimate ratio_interval(double ratio, Timings a, Timings b, bool is_interleaved, double risk);

/* Where repetitions are too few to measure the noise, sizes that agree stand in for them. `ratio` is over all
 * the sizes, and `extremes` are the least and the greatest of their own ratios. */
Estimate ratio_narrowed_by_sizes(Estimate ratio, Timings a, Timings b, const double extremes[2],
                                 size_t sizes);

/* Widens the interval to at least what the layout of a program in memory can do to its time. */
Estimate ratio_with_margin(Estimate ratio);

/* B's over A's, if they are counts that repeat, and so need no statistics; otherwise unknown. */
Estimate ratio_of_counts(const Series *a, const Series *b);

#endif
