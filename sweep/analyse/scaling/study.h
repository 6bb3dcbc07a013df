/* What a sweep over workers shows. Each figure is relative to the base: the fewest workers that have a time.
 */
#ifndef SIMSWEEP_ANALYSE_SCALING_STUDY_H
#define SIMSWEEP_ANALYSE_SCALING_STUDY_H

#include "analyse/scaling/law.h"
#include "analyse/summary.h"

struct StudyPoint {
    const PointSummary *summary;
    double workers;
    double ideal;        /* the speed-up, if nothing were lost */
    double speedup;      /* in a weak study, that of the work done in a second */
    Estimate efficiency; /* its ends allow for lost time, and for repetitions that disagree */
    double core_s;
    double cpus;            /* that it could use; NaN if unknown */
    bool is_oversubscribed; /* it has more workers than CPUs, */
    bool is_starved;        /* and used those up, so it says nothing about the job */
};

typedef struct {
    const char *name;
    double *speedups; /* indexed like Study.points */
    double share;     /* of the time at the top point */
    double excess;    /* the part of that share that ideal scaling would have saved */
} StudySystem;

struct Study {
    const SweepSummary *sweep;
    bool is_weak;
    StudyPoint *points; /* the fewest workers first */
    size_t point_count;

    /* Each of these may be NULL. */
    const StudyPoint *base;
    const StudyPoint *top;       /* the most workers that have a time and are not starved */
    const StudyPoint *best;      /* of those up to the top, the highest speed-up */
    const StudyPoint *efficient; /* the most workers up to which the efficiency is least_efficiency or more */
    const StudyPoint *fewest_within_budget;
    const StudyPoint *most_within_budget;
    double least_efficiency;

    StudySystem *systems; /* by excess, the largest first */
    size_t system_count;
    const StudySystem *limiting_system; /* the first that itself scales badly, or NULL */

    ScalingLaw law;
    bool is_superlinear;
    bool has_uneven_load; /* a weak study whose n is not in proportion to its workers */

    /* By the law; each may be NaN. */
    double turning_workers;  /* beyond which more are slower */
    double predicted_fewest; /* to meet the budget */
    double predicted_workers;
    double predicted_s;

    /* n, or in a weak study n for each worker. */
    double load;
    double production_load;
    bool load_differs;
};

/* It also makes the sweep's axis check. */
Study study_read(Pool *pool, const Run *run, SweepSummary *sweep);

#endif
