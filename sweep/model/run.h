/* A run: what was planned, and what has been measured of it. config makes one with no samples, measure adds
 * to it, store writes and reads it, and analyse only reads it. All of it lives in one pool. */
#ifndef SIMSWEEP_MODEL_RUN_H
#define SIMSWEEP_MODEL_RUN_H

#include "model/sample.h"

/* Successful samples, in the order taken. */
typedef struct {
    double *seconds;
    size_t count;
    double min_s;           /* meaningful once count > 0 */
    double unimpeded_min_s; /* the least of the samples once each one's lost time is taken off */
} Series;

typedef struct {
    double n;
    double nominal_n; /* the n that the formulas saw, which differs from n under actual_n */
    Values parameters;
    Values production; /* production's parameters, and any observed probes, at the same n */

    Series total;
    Series *systems; /* indexed like Sweep.systems, but perhaps shorter: use point_system */
    size_t system_count;
    Values probes;
    double cpu_s; /* these three are of the fastest sample */
    double worst_tick_s;
    double working_set_bytes;
    double max_rss_bytes; /* the largest of any successful sample */
    const char *hash;
    const char *cpu_model;

    /* Samples that were cut short, and the least of their lower bounds. */
    size_t cut_count;
    double cut_s;
    double cut_unimpeded_s;
    bool timed_out;

    size_t failed_count; /* any failure spoils the point, unless the run is imported */
    bool out_of_memory;
    const char *detail; /* of the first failure, or else of the first timeout */

    double stated_mean_s; /* from a file that has summaries instead of samples; total then holds one value */
} Point;

typedef enum {
    SWEEP_CURVE,
    SWEEP_REFERENCE, /* production's path, sampled under a time cap to put a number on a wrong axis */
    SWEEP_GRID,      /* crosses two parameters: a point for each pair */
    SWEEP_GATE,      /* production at budget.at: one point */
    SWEEP_GROWTH,    /* production over the range of the max_exponent claim */
    SWEEP_KIND_COUNT
} SweepKind;

/* The name of the reference sweep, which no config may use. */
#define REFERENCE_SWEEP "(production)"

/* "curve", "reference", "grid", "gate", "growth" */
extern const char *const sweep_kind_names[SWEEP_KIND_COUNT];

typedef struct {
    const char *name;
    SweepKind kind;
    const char *scale_name;   /* what an imported file calls n, if anything else */
    const char *grid_axes[2]; /* the crossed parameters, x then y */
    Names systems;
    Point *points; /* in the order planned or probed, which need not be by n */
    size_t point_count;
} Sweep;

typedef struct {
    double time_s;
    double at;
    double memory_bytes;
    double max_exponent;
    Values systems; /* seconds for each system that has a budget of its own */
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
} Machine;

typedef enum { RUN_SWEEP, RUN_CEILING, RUN_GATE, RUN_IMPORTED, RUN_KIND_COUNT } RunKind;

/* "run", "ceiling", "gate", "imported" */
extern const char *const run_kind_names[RUN_KIND_COUNT];

typedef struct {
    RunKind kind;
    const char *title;   /* the config's or imported file's name */
    const char *target;  /* the command, or the plug-in's name */
    const char *clock;   /* the timer that stands for the whole, if one does */
    bool is_per_tick;    /* a plug-in's times are of a tick */
    const char *started; /* ISO 8601, UTC */
    const char *build;   /* simsweep's version and compiler */
    Machine machine;

    /* What --resume needs to make the same plan again, and to refuse a changed one. */
    const char *config_path; /* absolute; NULL for the one-line form */
    const char *config_text;
    const char *config_folder;
    const char *target_digest;

    size_t repetitions;
    bool is_complete;
    bool has_only_means; /* imported: no minimum is known, so means stand in */
    Names notes;         /* whole sentences that every report shows */

    Budget budget;
    bool has_production;
    const char *observed_path;
    ObservedLaw *laws;
    size_t law_count;

    Sweep *sweeps;
    size_t sweep_count;
} Run;

Budget budget_blank(void);
Run run_blank(RunKind kind);

/* Each of these invalidates earlier addresses of its siblings. */
Sweep *run_add_sweep(Pool *pool, Run *run, const char *name, SweepKind kind);
Point *sweep_add_point(Pool *pool, Sweep *sweep, double n);

/* The first of that kind, or NULL. */
Sweep *run_find_kind(const Run *run, SweepKind kind);

/* Adds a sample of any status, and copies the strings that it keeps. */
void point_add_sample(Pool *pool, Sweep *sweep, Point *point, const Sample *sample);

/* Adds one time for one system, for files that do not group their rows into samples. */
void point_add_system_time(Pool *pool, Sweep *sweep, Point *point, const char *system, double seconds);

/* Never NULL: a system without samples gives an empty series. */
const Series *point_system(const Point *point, size_t system);

/* Samples of every status. */
size_t point_attempts(const Point *point);

/* Whether a smaller point of the sweep ran out of time or memory, so that this one is not to be tried. */
bool point_is_out_of_reach(const Sweep *sweep, const Point *point);

#endif
