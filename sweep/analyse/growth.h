/* The power of n by which something grows. Sweeps, gates, comparisons and functions all read it here.
 *
 * The differences between sizes take out a fixed cost, and their differences a linear one. Each order
 * magnifies the noise, so the second is for counts, where it shows a steep term that is still a sliver. */
#ifndef SIMSWEEP_ANALYSE_GROWTH_H
#define SIMSWEEP_ANALYSE_GROWTH_H

#include "analyse/estimate.h"

/* Which lower terms are taken out. Reading a power takes two sizes more than that. */
typedef enum { LESS_NOTHING, LESS_CONSTANT, LESS_LINEAR } GrowthOrder;

enum { GROWTH_MOST_READ = LESS_LINEAR + 2 };

/* The divided difference of order + 1 values. */
double growth_difference(const double *n, const double *values, GrowthOrder order);

/* The power p for which lower terms + factor * n^p passes through order + 2 values at rising sizes. It is
 * -infinity if nothing is left that outgrows those terms, and infinity if only the last value does. */
double growth_power(const double *n, const double *values, GrowthOrder order);

/* The same, from the least to the most that the values' bounds allow. */
Estimate growth_between(const double *n, const Estimate *values, GrowthOrder order);

/* To the two decimals that are printed, so that exactly n^2 is within a limit of 2. */
double growth_round(double power);
Estimate growth_rounded(Estimate power);

#endif
