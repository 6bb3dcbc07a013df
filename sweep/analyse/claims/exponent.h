/* The max_exponent rule: how fast a cost is shown to grow at the top of its range, with start-up taken out.
 * It goes by the points alone, so that no verdict rests on a formula. */
#ifndef SIMSWEEP_ANALYSE_CLAIMS_EXPONENT_H
#define SIMSWEEP_ANALYSE_CLAIMS_EXPONENT_H

#include "analyse/claims/verdict.h"
#include "analyse/fit/fit.h"

/* Why the interval holds the limit. More samples can settle the first two, and only more sizes the rest. */
typedef enum {
    EXPONENT_DECIDED,
    EXPONENT_LOST_TIME,
    EXPONENT_NOISY,
    EXPONENT_NO_GROWTH,   /* the cost hardly grows, so the range shows nothing */
    EXPONENT_MAY_BE_CACHE /* steeper than the limit, but no more than outgrowing a cache makes it */
} ExponentDoubt;

typedef struct {
    Verdict verdict;   /* under, inconclusive or over; failed without three sizes that are well apart */
    Estimate exponent; /* the same whatever the limit; high is infinite where no growth shows */
    ExponentDoubt doubt;
    double deciding_n[2]; /* if inconclusive, the range to measure instead */
} ExponentVerdict;

/* The points are in order of n, with no n twice. One without samples is exact, as a count is. */
ExponentVerdict exponent_judge(const CurvePoint *points, size_t count, double limit);

#endif
