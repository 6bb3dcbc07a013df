/* The one rule by which run, ceiling and gate judge a point against a budget. */
#ifndef SIMSWEEP_ANALYSE_CLAIMS_VERDICT_H
#define SIMSWEEP_ANALYSE_CLAIMS_VERDICT_H

#include "model/run.h"

/* From best to worst, up to failed. */
typedef enum {
    VERDICT_NONE, /* measured, with no budget to judge by */
    VERDICT_UNDER,
    VERDICT_VARIANCE,
    VERDICT_INCONCLUSIVE,
    VERDICT_OVER,
    VERDICT_FAILED,
    VERDICT_SKIPPED, /* not measured */
    VERDICT_COUNT
} Verdict;

/* The contract's names; NULL for VERDICT_NONE. */
extern const char *const verdict_names[VERDICT_COUNT];

Verdict series_verdict(const Series *series, double budget_s);
Verdict point_verdict(const Run *run, const Point *point, double budget_s);

/* Whether a run hung until it was killed, though another finished within budget. */
bool point_was_killed(const Run *run, const Point *point);

/* Under or variance. */
bool verdict_is_within(Verdict verdict);

#endif
