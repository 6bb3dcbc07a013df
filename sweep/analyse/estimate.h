/* One estimate and one judge. Only point_cost knows how samples become a cost, and only estimate_judge what
 * it takes to be within a limit or over it. */
#ifndef SIMSWEEP_ANALYSE_ESTIMATE_H
#define SIMSWEEP_ANALYSE_ESTIMATE_H

#include "model/run.h"

#include <math.h>

/* A value with its bounds: a 90% interval where it comes from a fit. */
typedef struct {
    double value;
    double low;
    double high;
} Estimate;

#define UNKNOWN_ESTIMATE ((Estimate){NAN, NAN, NAN})

typedef enum {
    BASIS_MEASURED,
    BASIS_INTERPOLATED,
    BASIS_EXTRAPOLATED,
    BASIS_CUT_SHORT, /* no run finished, so there is only a lower bound */
    BASIS_NONE,
    BASIS_COUNT
} Basis;

/* The contract's names; NULL for BASIS_NONE. */
extern const char *const basis_names[BASIS_COUNT];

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

/* Which of a point's costs is meant. */
typedef struct {
    enum { PART_WHOLE, PART_METRIC, PART_SYSTEM, PART_WORST_TICK } kind;
    size_t index;
    bool is_cpu_time; /* so that it lost nothing to other work */
} Part;

#define THE_WHOLE ((Part){.kind = PART_WHOLE}) /* in the sweep's own metric */
#define THE_METRIC(metric) ((Part){PART_METRIC, metric, false})
#define THE_SYSTEM(index) ((Part){PART_SYSTEM, index, false})
#define THE_WORST_TICK ((Part){.kind = PART_WORST_TICK})

/* The system or timer of that name, which may be the clock. */
Part part_named(const Plan *plan, const Sweep *sweep, const char *name);

/* With nothing in its way the cost lies from low to high. All three are equal unless time was lost. */
typedef struct {
    Basis basis;  /* measured, cut short or none */
    double value; /* as measured, so for a time the wall-clock minimum; NaN unless a run finished */
    double low;   /* less the most that may have been lost */
    double high;  /* less what was surely lost: the best estimate, and infinite if cut short */
    double mean;

    /* The samples that it rests on, in the order taken, each with its own bounds. */
    MetricId metric;
    size_t count;
    const double *values;
    const double *lows;
    const double *highs;
} Cost;

/* Of the worst seed, or the seeds' mean if the plan says so; and of the slow kind, where the runs did
 * different work. It takes time in proportion to the samples. */
Cost point_cost(const Point *point, Part part);

/* The costliest of the point's seeds, or the point itself if none has that cost. */
const Point *point_worst_seed(const Point *point, Part part);

/* The mean of the seeds' own costs. */
Cost point_mean_of_seeds(const Point *point, Part part);

/* Under if all of it is at most the limit, over if all of it is above, and otherwise inconclusive.
 * A limit of NaN gives VERDICT_NONE. */
Verdict estimate_judge(Estimate estimate, double limit);

/* The same for what must be at least the limit, as an efficiency must. */
Verdict estimate_judge_at_least(Estimate estimate, double limit);

/* The same for a cost. Under becomes variance if the mean is over, and no cost at all is skipped. */
Verdict cost_judge(const Cost *cost, double limit);

/* Whether it is within the limit only by its upper bound, and over it as measured. */
bool cost_passes_by_bound(const Cost *cost, double limit);

/* Under or variance. */
bool verdict_is_within(Verdict verdict);

#endif
