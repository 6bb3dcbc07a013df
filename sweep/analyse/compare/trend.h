/* How the cost, the ceiling and the exponent move through a history, and at which commits they step. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_TREND_H
#define SIMSWEEP_ANALYSE_COMPARE_TREND_H

#include "analyse/compare/compare.h"
#include "model/history.h"

typedef struct {
    const HistoryEntry *entry;
    Change change;             /* against the last commit before it that could be measured */
    bool can_tell;             /* false if no step is shown, but one is not ruled out */
    bool is_on_other_machine;  /* than that commit was, so that the two are not compared */
    const Comparison *step;    /* NULL unless it was compared; its worst point is the one that changed most */
    const SweepSummary *sweep; /* that the figures are of; NULL if it failed */
    Estimate cost;
    Basis basis;
    double peak_bytes; /* at the largest size that was timed */
    double ceiling_n;
    Estimate exponent;
} TrendPoint;

typedef struct {
    const History *history;
    const Run *run; /* the latest that was measured; NULL if none was */
    MetricId metric;
    double n;           /* that the costs are at: budget.at, or else the largest size */
    TrendPoint *points; /* oldest first, without the commits that are still to be measured */
    size_t count;
    size_t failed_count;
    bool has_runs_apart;     /* some commit was not measured in turns with the one before */
    const TrendPoint *worst; /* the largest step up, or NULL */
    Estimate creep;          /* the factor by which the cost moved in the commits that are no step */
    Verdict creep_verdict;   /* against the limit; inconclusive if it only seems to be over */
} Trend;

/* Where commits were measured in turns, each one's costs are the last one's times their ratio. So they are
 * all as the machine was when the first was measured. */
const Trend *trend_of(Pool *pool, const History *history);

#endif
