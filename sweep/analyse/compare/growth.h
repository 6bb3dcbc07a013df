/* Whether B's cost grows faster than A's. It goes by each side's exponent at the top with start-up taken out,
 * which neither a change in start-up nor a common factor can move. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_GROWTH_H
#define SIMSWEEP_ANALYSE_COMPARE_GROWTH_H

#include "analyse/claims/verdict.h"

/* How many times the largest size a small, steep term is followed to. */
enum { GROWTH_HORIZON = 30 };

struct SweepComparison;

typedef struct {
    Verdict verdict;        /* over if it is shown to have risen, and inconclusive if it only seems to have */
    Estimate change;        /* the sweep's exponent_change */
    double added_exponent;  /* if it is over by a term that is still small: how that term grows; else NaN */
    double projected_ratio; /* and B's cost over A's at the horizon */
} GrowthChange;

/* B's exponent less A's. Its bounds come from the ratios at the top sizes, where those settle any. */
Estimate growth_change(const struct SweepComparison *sweep);

GrowthChange growth_judge(const struct SweepComparison *sweep);

#endif
