/* The max_exponent rule: the fit's exponent against a limit, and what else a verdict on it needs. */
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
    Verdict verdict; /* under, inconclusive or over; failed without three sizes that are well apart */
    ExponentDoubt doubt;
    double deciding_n[2]; /* if inconclusive, the range to measure instead */

    /* If the verdict is not the exponent's, but that of a rise which is no lasting power; else all 0. */
    struct {
        double from_n;
        double to_n;
        double factor;
    } jump;

    double culprit_exponent; /* for counts that are over: of the work that the function is blamed for */
} ExponentVerdict;

ExponentVerdict exponent_judge(const Fit *fit, double limit);

/* Makes it inconclusive, and names a range that would decide. */
void exponent_doubt(ExponentVerdict *judged, ExponentDoubt doubt, double low_n, double high_n);

#endif
