/* Two runs side by side. Every ratio is B's over A's, so above 1 means that B is slower.
 *
 * The ratios' intervals are wider than 90% ones: all of a comparison's hold together at least 95% of the
 * time, so any that leaves out 1 is a change. A sweep's change, and the whole's, go by the totals and not the
 * systems. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_COMPARE_H
#define SIMSWEEP_ANALYSE_COMPARE_COMPARE_H

#include "analyse/compare/parts.h"
#include "analyse/summary.h"

/* Repetitions of each side that it takes to show a change of 5% on a busy machine. */
enum { COMPARE_REPETITIONS = 30 };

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
    Estimate ratio; /* of the minima */
    Change change;
} Ratio;

typedef struct {
    double n;
    const PointSummary *a;
    const PointSummary *b;
    Ratio total;
    Ratio *systems;
    size_t system_count;
    bool hashes_differ;
} PointComparison;

typedef struct {
    const SweepSummary *a;
    const SweepSummary *b;
    PointComparison *points; /* at each n that both have */
    size_t point_count;
    Estimate ratio; /* over all of those points */
    Change change;
    const PointComparison *furthest; /* the point that shows that change most, or NULL */
    PartChange part;                 /* there */
    Estimate exponent_change;        /* B's less A's */
    double ceiling_ratio;
    Names differing_parameters; /* workload parameters whose values differ: the two axes are not the same */
    bool hashes_differ;
} SweepComparison;

typedef struct {
    const Summary *a;
    const Summary *b;
    const char *labels[2]; /* A and B as the user named them; the caller sets these */
    bool is_interleaved;
    SweepComparison *sweeps; /* paired by name, or with each other if each run has only one */
    size_t sweep_count;
    Names only_in_a;
    Names only_in_b;
    Change change; /* over everything, allowing for the number of points compared */
    bool can_tell; /* false if no change is shown, but a large one could be hidden */
    bool machines_differ;
    bool budgets_differ;
    const Gate *gate; /* the max_slowdown claim, if the caller has judged one */
} Comparison;

/* What an interval shows by itself. */
Change compare_change_of(Estimate ratio);

/* Whether no run of the point ended, and one was stopped so long after `seconds` that noise is not why. */
bool compare_is_surely_slower(const Point *point, double seconds);

/* Whether a change is shown, or else the interval is narrow enough to rule out a large one. */
bool compare_can_tell(Change change, Estimate ratio);

/* Fails if a sweep of one would be set against a sweep of the other that has another metric. */
bool compare_check_metrics(const Run *a, const Run *b, Error *error);

/* is_interleaved: the two were measured in turns, so sample i of A and of B saw the same machine. */
Comparison *compare_runs(Pool *pool, const Summary *a, const Summary *b, bool is_interleaved);

#endif
