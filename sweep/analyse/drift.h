/* What the course of a point's ticks says: how far they rise, what does it, and where that leads. */
#ifndef SIMSWEEP_ANALYSE_DRIFT_H
#define SIMSWEEP_ANALYSE_DRIFT_H

#include "analyse/estimate.h"

/* start + gain * (tick / last_tick)^power */
typedef struct {
    double start;
    double gain;
    double power;
} TickLaw;

/* A rise, carried on. */
typedef struct {
    double last_tick;
    TickLaw law;
    TickLaw gentlest; /* that the scatter allows */
    TickLaw steepest;
    bool has_levelled; /* the second half of the run has stopped rising */
} Rise;

typedef struct {
    const Point *point;   /* NULL without ticks, and then the rest is unknown */
    const Ageing *ageing; /* of the seed whose ticks cost most */
    DriftKind kind;
    bool may_rise; /* the samples are too few to tell its rise from load */
    double last_tick;
    double late_ticks;     /* how many of the last ones the cost is taken from, if they rise */
    double warm_up_ticks;  /* that were left out, beyond those that the config leaves out */
    double warm_up_factor; /* their mean, as a multiple of the rest's */
    double early_s;        /* the first stretch after the warm-up, and the last */
    double late_s;
    double factor;
    const char *system; /* that gains most, or NULL */
    double system_share;
    Rise rise;
    Estimate breaking_tick; /* at which the cost passes the budget; unknown if it never does */

    bool memory_rises;
    double early_bytes;
    double late_bytes;
    Rise memory;
} Drift;

Drift drift_read(const Run *run, const Sweep *sweep, const Point *point);

/* The tick, counted from the start of the run, in the middle of a stretch. */
double drift_tick_of(const Course *course, size_t stretch);

Estimate rise_at(const Rise *rise, double tick);

/* Whether it has enough ticks to tell one kind from another. */
bool drift_has_course(const Drift *drift);

/* Whether production runs for longer than was measured, and the time, or the memory, may go on rising. */
bool drift_falls_short(const Drift *drift, MetricId metric, double at_tick);

#endif
