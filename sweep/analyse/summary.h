/* Everything that the reports say about a run. It points into the Run, which must outlive it. */
#ifndef SIMSWEEP_ANALYSE_SUMMARY_H
#define SIMSWEEP_ANALYSE_SUMMARY_H

#include "analyse/claims/exponent.h"
#include "analyse/claims/work.h"
#include "analyse/drift.h"
#include "analyse/functions/functions.h"

typedef struct {
    const Point *point;
    Cost cost; /* of the whole */
    Verdict verdict;
    Verdict overall;      /* on its memory too */
    bool passes_by_bound; /* its minimum is over budget, but not its upper bound */
    double min;           /* NaN unless the point has successful samples and has not failed */
    double mean;
    double predicted;   /* above 0 only for a size that was skipped as far over budget */
    double local_slope; /* log-log, from the previous point that has a minimum */
    bool is_noisy;      /* the mean is far above the minimum */
    double lost_share;  /* of all its samples' time; NaN if unknown */
    bool is_impeded;    /* even the minimum is far above what it would be without lost time */
} PointSummary;

typedef struct {
    const char *name;
    size_t index; /* among the sweep's systems, of which the summary may leave one out */
    double *min;  /* indexed like SweepSummary.points */
    double *mean;
    double share; /* of the whole, at the point where the binding system is chosen */
    Fit fit;
} SystemSummary;

typedef enum { AXIS_UNCHECKED, AXIS_MATCHES, AXIS_VARIANT, AXIS_DIFFERS, AXIS_STATUS_COUNT } AxisStatus;

/* The contract's names. */
extern const char *const axis_status_names[AXIS_STATUS_COUNT];

typedef enum {
    DEPARTS_IN_RATE,  /* grows at another rate */
    DEPARTS_IN_LEVEL, /* grows alike, or is constant in both, at another level */
    DEPARTS_IN_WORD,
    DEPARTS_UNUSED /* grows in production, and this sweep does not have it at all */
} DepartureKind;

/* How one parameter or probe leaves production's path. */
typedef struct {
    const char *name;
    DepartureKind kind;
    double n;             /* where the two are furthest apart */
    Value here;           /* at that n; its line is the one to remove */
    Value production;     /* at that n */
    double exponent_here; /* log-log slopes against n: exactly 0 for a constant, NaN if unknown */
    double exponent_in_production;
} Departure;

typedef struct {
    Departure *items;
    size_t count;
} Departures;

typedef struct {
    AxisStatus status;
    Departures parameters;
    Departures probes;
    Departures settings;

    /* At the largest n that both this sweep and a measurement of production reach. */
    double understates_by;
    double compared_n;
    double here_s;
    double production_s;

    bool is_extrapolated; /* production is observed, and the sweep leaves the range of the log */
} AxisCheck;

typedef enum {
    CEILING_UNKNOWN, /* no budget, no usable point, or a failed or inconclusive point comes first */
    CEILING_IN_RANGE,
    CEILING_BELOW_RANGE, /* the smallest point is over; n is extrapolated, or NaN */
    CEILING_ABOVE_RANGE  /* no point is over; n is extrapolated, or NaN */
} CeilingPlace;

typedef struct {
    CeilingPlace place;
    Estimate n; /* when measured: the last n within budget as value and low, and the first over as high */
    Basis basis;
    double last_within_n; /* the measured points on either side of the first crossing */
    double first_over_n;
    size_t later_crossings; /* how often the curve crosses the budget again */
} Ceiling;

typedef struct {
    double n; /* budget.at; NaN if there is none */
    Estimate cost;
    Basis basis;
    Verdict verdict;           /* none without a budget or a cost, or on a wrong axis */
    const PointSummary *point; /* of that very size, if it was tried */
} Prediction;

/* A size within the ceiling whose worst tick is over budget in every sample. */
typedef struct {
    double n; /* the largest such that was measured, or else the ceiling itself; 0 if there is none */
    double worst_tick_s;
    bool is_interpolated;
    bool is_sure; /* lost time cannot explain it */
    double limit_s;
    double steady_n; /* the largest size measured up to which every tick fits, or NaN */
} DroppedFrame;

/* A bend or cliff where the working set outgrows a cache. */
typedef struct {
    double after_n;
    unsigned level; /* 1 to 3 */
    double cache_bytes;
} CacheBend;

/* The part of the resident peak that a profile of the heap leaves out, at the largest size. */
typedef struct {
    const Point *point; /* NULL if it is not known */
    double resident_bytes;
    double share;
} Unaccounted;

typedef struct SweepSummary {
    const Sweep *sweep;
    PointSummary *points; /* in order of n */
    size_t point_count;
    SystemSummary *systems;
    size_t system_count;
    const SystemSummary *binding_system; /* the largest at the first crossing, or else at the largest n */
    const SystemSummary *driving_system; /* another, which grows faster and will cost most; or NULL */
    Functions functions;                 /* of a profiled sweep */
    Unaccounted unaccounted;
    Fit fit;
    bool is_falling; /* as if its n counted workers, so that it has no fit or ceiling */
    Ceiling ceiling;
    DroppedFrame dropped_frame;
    Prediction at;
    Drift drift;      /* of the largest size with ticks */
    Drift at_drift;   /* of the first size from budget.at up, or else the same */
    Estimate at_tick; /* the cost at budget.at and budget.at_tick, where the ticks rise */
    bool age_decides; /* at.verdict is of that cost */
    AxisCheck axis;
    CacheBend *cache_bends;
    size_t cache_bend_count;

    /* The fit, ceiling and prediction above are of the sweep's own metric. These bring in memory. */
    struct SweepSummary *memory; /* NULL unless the sweep is timed */
    Verdict verdict;             /* at budget.at, on both */
    bool memory_binds;           /* its ceiling comes first */
    bool outgrows_machine;       /* at budget.at, with no budget for memory */
    bool memory_is_suspect;      /* it binds, or grows faster than n */
} SweepSummary;

/* The curve, of time or of memory, whose ceiling is the sweep's. */
static inline const SweepSummary *sweep_binding(const SweepSummary *sweep) {
    return sweep->memory_binds ? sweep->memory : sweep;
}

typedef struct {
    const Sweep *sweep;
    double *axes[2]; /* the distinct values of each crossed parameter, rising */
    size_t axis_counts[2];
    PointSummary *cells; /* cells[y * axis_counts[0] + x] */

    Estimate exponents[2];        /* local, as a knob's are */
    const Point *exponents_at[2]; /* the topmost cell from which each could be read, or NULL */

    /* The model: constant + linear[0] * x + linear[1] * y + factor * x^powers[0] * y^powers[1]. A term
     * that the cells do not call for is 0, and the factor is NaN if they are too few. */
    double constant;
    double linear[2];
    double factor;
    double powers[2];
    double typical_error; /* relative */
} GridSummary;

typedef enum {
    CLAIM_TIME,
    CLAIM_WORST_TICK,
    CLAIM_SYSTEM,
    CLAIM_PEAK,
    CLAIM_EXPONENT,
    CLAIM_SLOWDOWN,
    CLAIM_EFFICIENCY
} ClaimKind;

/* analyse/scaling/study.h has these. */
typedef struct Study Study;
typedef struct StudyPoint StudyPoint;

typedef struct {
    ClaimKind kind;
    MetricId metric;
    const char *name; /* its key in [budget] */
    Verdict verdict;  /* from under to failed */
    double limit;
    Estimate measured;    /* the minimum, peak bytes or exponent; only an exponent has an interval */
    const Cost *cost;     /* for a time or a peak */
    bool is_lower_bound;  /* every run was cut short */
    bool passes_by_bound; /* the minimum is over the limit, but not the upper bound */
    bool is_mean_over;
    bool is_loss_unknown;
    size_t samples;
    const Point *point; /* for the time */
    Work work;
    ExponentVerdict growth; /* for max_exponent: why it is inconclusive, and the range that would decide */
    const char *failure;    /* why the verdict is failed */

    /* Where there are ticks: the sweep whose drift bears on it, and whether that keeps it from passing. */
    const SweepSummary *aged;
    double at_tick;
    bool is_too_young;

    /* For max_exponent on counts: the sweep's functions, and the one to blame, or NULL. */
    const Functions *functions;
    const FunctionSummary *culprit;

    /* For min_efficiency: the count that decides. */
    const Study *study;
    const StudyPoint *study_point;
    const struct Comparison *slowdown; /* for CLAIM_SLOWDOWN */
} Claim;

typedef struct {
    Verdict verdict;   /* the worst of the claims */
    const char *scale; /* what the config calls n, or NULL */
    double n;
    double min_s;
    const PointSummary *memory; /* at that n, or NULL */
    const char *binding_system;
    Claim *claims;
    size_t claim_count;
} Gate;

typedef struct {
    const Sweep *sweep;
    const Point *point;
} Failure;

/* analyse/knobs.h has this. */
typedef struct Knobs Knobs;

typedef struct {
    const Run *run;
    SweepSummary *sweeps; /* those over sizes but for the reference, and after sweep_count the studies' */
    size_t sweep_count;
    Study *studies;
    size_t study_count;
    const SweepSummary *reference; /* production's path, if it was sampled apart */
    GridSummary *grids;
    size_t grid_count;
    const Knobs *knobs;             /* for RUN_KNOBS */
    const Gate *gate;               /* for RUN_GATE */
    const SweepSummary *production; /* the sweep that can speak for it, or NULL */
    Verdict verdict; /* the gate's, or else that at budget.at of production or of the only sweep */
    Failure *failures;
    size_t failure_count;
    size_t failed_points; /* those of them that are not the reference's */
} Summary;

/* A run with no samples gives the points and the axis check on parameters. */
const Summary *summarise(Pool *pool, const Run *run);

#endif
