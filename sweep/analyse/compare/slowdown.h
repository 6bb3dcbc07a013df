/* The max_slowdown claim: that B is at no size slower than A by more than a limit, and grows no faster. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_SLOWDOWN_H
#define SIMSWEEP_ANALYSE_COMPARE_SLOWDOWN_H

#include "analyse/compare/compare.h"
#include "analyse/compare/growth.h"

typedef struct {
    const Sweep *sweeps[SIDES];
    const Point *points[SIDES];
    Estimate ratio; /* B's over A's; low is 0 and high infinite where nothing is shown */
    Verdict verdict;
    bool is_exact; /* counts that repeat, to which more samples would add nothing */
} SizeSlowdown;

typedef struct Slowdown {
    const Run *runs[SIDES];
    const char *baseline; /* what the user calls A; the caller sets it */
    double limit;         /* a share: 0.05 for 5% */
    Verdict verdict;      /* under, inconclusive, over or failed */
    SizeSlowdown *sizes;  /* sweep by sweep, in order of n */
    size_t size_count;
    const SizeSlowdown *worst; /* NULL if the two have no size in common */
    GrowthChange growth;       /* of the sweep in which it is worst */
    PartChange part;           /* at the worst size */
} Slowdown;

/* For two runs of one plan that are measured in turns. It may be asked after every turn. */
Slowdown slowdown_in_turns(Pool *pool, const Run *a, const Run *b, double limit);

/* For runs whose number of samples was fixed beforehand. */
Slowdown slowdown_of_comparison(Pool *pool, const Comparison *comparison, double limit);

/* A copy of the summary, with the claim added to its gate or as its only one. */
const Summary *slowdown_as_claim(Pool *pool, const Summary *summary, const Slowdown *slowdown);

/* The evidence of that claim; NULL if there is no gate, or it has no such claim. */
const Slowdown *slowdown_of_gate(const Gate *gate);

#endif
