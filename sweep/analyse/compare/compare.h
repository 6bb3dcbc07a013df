/* Two runs side by side, for compare, gate --against, history and bisect. Every ratio is B's over A's, so
 * above 1 means that B is slower.
 *
 * The ratios' intervals are wider than 90% ones: all of a comparison's hold together at least 95% of the
 * time, so any that leaves out 1 is a change. A sweep's change, and the whole's, go by the totals and not the
 * systems. The verdicts are on max_slowdown, and slowdown.c gives them. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_COMPARE_H
#define SIMSWEEP_ANALYSE_COMPARE_COMPARE_H

#include "analyse/compare/growth.h"
#include "analyse/compare/parts.h"
#include "analyse/compare/ratio.h"
#include "analyse/summary.h"

typedef enum {
    CHANGE_NOT_SHOWN,
    CHANGE_SLOWER,
    CHANGE_FASTER,
    CHANGE_MIXED,
    CHANGE_FAILED, /* B fails where A finishes */
    CHANGE_COUNT
} Change;

/* The contract's names. */
extern const char *const change_names[CHANGE_COUNT];

typedef struct {
    const char *system; /* TOTAL_SYSTEM for the whole */
    double a;           /* in the sweep's metric */
    double b;
    Estimate ratio;
    Change change;
} Ratio;

typedef struct {
    const struct SweepComparison *sweep;
    const PointSummary *a;
    const PointSummary *b;
    Ratio total;
    Ratio memory; /* of the peaks, where slower is more; its bounds are those of the samples */
    Ratio *systems;
    size_t system_count;
    bool is_exact; /* counts that repeat, to which more samples would add nothing */
    bool hashes_differ;
    Verdict verdict; /* none without a limit, or if A has no cost here */
} PointComparison;

typedef struct SweepComparison {
    const SweepSummary *a;
    const SweepSummary *b;
    bool is_clock;           /* it times the sizes that another sweep counts */
    double limit;            /* the comparison's, or for the clock a wider one */
    PointComparison *points; /* at each n that both have */
    size_t point_count;
    size_t lacking_count; /* of the sizes that A has measured and B should have too */
    const Point *largest_lacking;
    Estimate ratio; /* over all of the points */
    Change change;
    const PointComparison *furthest; /* the point that shows that change most, or NULL */
    PartChange part;                 /* there */
    Estimate exponent_change;        /* B's less A's */
    double ceiling_ratio;
    Names differing_parameters; /* workload parameters whose values differ: the two axes are not the same */
    bool hashes_differ;
} SweepComparison;

typedef struct Comparison {
    const Summary *a;
    const Summary *b;
    const char *labels[SIDES]; /* as the user named them, or NULL; the caller may set these */
    Sampling sampling;
    SweepComparison *sweeps; /* paired by name, or with each other if each run has only one */
    size_t sweep_count;
    size_t clock_count; /* after sweep_count of the sweeps come those of the clock */
    Names only_in_a;
    Names only_in_b;
    Change change; /* over everything, allowing for the number of points compared */
    bool can_tell; /* false if no change is shown, but a large one could be hidden */
    const PointComparison *memory_changed_most; /* NULL if no peak changed */
    bool machines_differ;
    bool budgets_differ;

    double limit;                 /* a share: 0.05 for 5%; NaN if there is none */
    Verdict verdict;              /* under, inconclusive, over or failed; none without a limit */
    const PointComparison *worst; /* NULL if no point has a verdict */
    PartChange part;              /* there */
    GrowthChange growth;          /* of the sweep in which it is worst */
    const char *doubt;            /* why nothing here can pass, or NULL */
    const Gate *gate;             /* the verdict as a claim, if the caller has made one of it */
} Comparison;

/* The runs themselves say how they were sampled, so stored ones give what the live ones gave. It may be asked
 * after every turn. */
Comparison *compare_runs(Pool *pool, const Summary *a, const Summary *b, double limit);

/* B's summary, or `own` if that is not NULL, with B's max_slowdown against A among its claims. */
const Summary *compare_as_gate(Pool *pool, const Summary *own, const Run *a, const Run *b);

/* How many points are in both runs. They need not be measured yet. */
size_t compare_shared_points(const Comparison *comparison);

/* Fails if a sweep of one would be set against a sweep of the other that has another metric. */
bool compare_check_metrics(const Run *a, const Run *b, Error *error);

/* The comparison of a point of either side; NULL if the other side does not have it. */
const PointComparison *compare_find(const Comparison *comparison, const Point *point);

/* What an interval shows by itself. */
Change compare_change_of(Estimate ratio);

/* Whether a change is shown, or else the interval is narrow enough to rule out a large one. */
bool compare_can_tell(Change change, Estimate ratio);

#endif
