/* A run: what was planned, what has been measured of it, and where. plan makes one with no samples, measure
 * adds to it, store writes and reads it, and analyse only reads it. All of it lives in one pool. */
#ifndef SIMSWEEP_MODEL_RUN_H
#define SIMSWEEP_MODEL_RUN_H

#include "model/revision.h"
#include "model/sweep.h"

typedef struct {
    double limits[METRIC_COUNT]; /* NaN for a metric that has none */
    double worst_tick_s;
    double at;
    double at_tick;
    double max_exponent;
    double min_efficiency;
    double max_slowdown; /* a share: 0.05 for 5% */
    Values systems;      /* seconds for each system that has a budget of its own */
} Budget;

/* How one quantity grows in production, learnt from a log: offset + factor * n^exponent. */
typedef struct {
    const char *name;
    double offset;
    double factor;
    double exponent;
    double r_squared; /* NaN for a quantity that does not grow */
    double scatter;   /* of the rows about the law, as a relative standard deviation */
    double tolerance; /* relative: a sweep this close to the law cannot be told from production */
    double low_n;     /* the range in the log; beyond it the law is extrapolated */
    double high_n;
    size_t rows;
} ObservedLaw;

typedef struct {
    const char *node;
    const char *cpu_model;
    const char *kernel;
    const char *allowed_cpus; /* as a list, such as "0-3,8" */
    const char *pinned_cpus;  /* of the point that had most; NULL if the target was not pinned */
    double cpu_count;
    double cache_bytes[3]; /* L1 data, L2, L3 */
    double quota_cpus;     /* how many CPUs a cgroup lets it keep busy; 0 for no limit */
    double memory_bytes;   /* or what a cgroup allows of it; not above 0 if unknown */
} Machine;

typedef enum {
    RUN_SWEEP,
    RUN_CEILING,
    RUN_GATE,
    RUN_IMPORTED,
    RUN_WHY,
    RUN_IN_TURNS,
    RUN_KNOBS,
    RUN_KIND_COUNT
} RunKind;

/* "run", "ceiling", "gate", "imported", "why", "contest", "knobs" */
extern const char *const run_kind_names[RUN_KIND_COUNT];

/* What was asked for. */
typedef struct {
    RunKind kind;
    const char *title;    /* the config's or imported file's name */
    const char *heading;  /* what reports show in its place, or NULL */
    const char *scale;    /* what they call n, or NULL */
    const char *target;   /* the command, or the plug-in's name */
    const char *clock;    /* the timer that stands for the whole, if one does */
    Names cpu_timers;     /* timers that count CPU time, and so lose none to other work */
    bool is_per_tick;     /* a plug-in's times are of a tick */
    const char *profiler; /* its name, if any sweep is profiled */
    Seeds seeds;
    size_t repetitions;
    double set_repetitions; /* as [measure] or a flag set them; NaN if neither did */
    double set_warm_ups;
    bool settles;      /* a point takes as many samples as its minimum needs, and not `repetitions` */
    bool skips_sizes;  /* that are slow and far over budget */
    double centre_n;   /* of the point that knobs are moved around; NaN until it is chosen */
    Names run_lengths; /* the knobs that say how long the target runs */
    Budget budget;
    bool has_production;
    const char *observed_path;
    ObservedLaw *laws;
    size_t law_count;
} Plan;

/* What ties a run to the one with which it took turns. */
typedef struct {
    const char *id;        /* the same in both; NULL for a run that was measured alone */
    bool is_until_decided; /* the number of samples was not fixed beforehand */

    /* Only B has these. */
    const char *partner;       /* the name of A's folder, which is beside its own */
    const char *partner_label; /* what the user called A */
    const char *doubt;         /* why the two may not have run the code that they were meant to */
} Partnership;

/* Where the samples come from. --resume makes the plan again from it, and refuses a changed one. */
typedef struct {
    const char *started; /* ISO 8601, UTC */
    const char *build;   /* simsweep's version and compiler */
    Machine machine;
    const char *config_path; /* absolute; NULL for the one-line form */
    const char *config_text;
    const char *config_folder;
    const char *target_digest;
    Revision revision;
    Partnership turns;
} Provenance;

typedef struct {
    Sweep *sweeps;
    size_t sweep_count;
    bool is_complete;
    bool has_only_means; /* imported: no minimum is known, so means stand in */
    Names notes;         /* whole sentences that every report shows */
} Results;

typedef struct {
    Plan plan;
    Results results;
    Provenance provenance;
} Run;

Run run_blank(RunKind kind);

/* NaN if there is none. */
static inline double run_budget_s(const Run *run) {
    return run->plan.budget.limits[METRIC_TIME];
}

/* Whether it has a budget of time or of memory. */
bool run_has_budget(const Run *run);

/* What the sweep's own metric may come to, or NaN. */
static inline double run_limit_of(const Run *run, const Sweep *sweep) {
    return run->plan.budget.limits[sweep->metric];
}

/* Whether its curves are of counts, and not of times. */
static inline bool run_is_profiled(const Run *run) {
    return run->plan.profiler && run->plan.kind != RUN_GATE;
}

/* Whether the sweep only times the sizes that the run counts in another. */
static inline bool run_has_clock_in(const Run *run, const Sweep *sweep) {
    return run_is_profiled(run) && sweep->metric == METRIC_TIME;
}

/* It invalidates earlier addresses of the run's sweeps. */
Sweep *run_add_sweep(Pool *pool, Run *run, const char *name, SweepKind kind);

/* The first of that kind, or NULL. */
Sweep *run_find_kind(const Run *run, SweepKind kind);

#endif
