/* A sweep: points along an axis, each with the series that its samples make. */
#ifndef SIMSWEEP_MODEL_SWEEP_H
#define SIMSWEEP_MODEL_SWEEP_H

#include "model/ageing.h"

/* What watching a point's first runs has shown of their files. It is not stored. */
typedef struct {
    enum {
        REUSE_UNWATCHED,
        REUSE_LEFT_FILES, /* so the next run is watched too */
        REUSE_SUSPECTED,  /* a run used what an earlier one of this size wrote, and may have gained by it */
        REUSE_SETTLED
    } stage;
    double first_cost;
    bool has_saved; /* the second run cost less */
    const char *file;
} Reuse;

static inline bool reuse_is_open(const Reuse *reuse) {
    return reuse->stage < REUSE_SUSPECTED;
}

/* The name of the parameter, and of the column, that holds a seed. */
#define SEED "seed"

/* The seeds that each point is run with. */
typedef struct {
    Names names;  /* none where seeds do not vary */
    bool by_mean; /* a point costs the mean of its seeds, and not the worst */
    bool is_even; /* each repetition runs them all; otherwise only the first does, and later ones the worst */
} Seeds;

typedef struct Point Point;

struct Point {
    double n;
    double nominal_n; /* the n that the formulas saw, which differs from n under actual_n */
    double size;      /* on an axis of workers: the size of the problem */
    double cpus;      /* and how many CPUs it is pinned to */
    Values parameters;
    Values production; /* production's parameters, and any observed probes, at the same n */

    Series total;                /* the whole, in the sweep's metric */
    Series others[METRIC_COUNT]; /* the whole, in each metric measured beside it: use point_whole */
    Series *systems;             /* indexed like Sweep.systems, but perhaps shorter: use point_system */
    size_t system_count;
    Profile *profiles; /* in a profiled sweep, the functions of each value of total */
    size_t profile_count;
    Series worst_ticks; /* each sample's slowest */
    Ageing *ageing;     /* NULL without ticks, or where its seeds have their own */
    double least_ticks; /* for a plug-in to run, if that is more than its config says */
    Values probes;
    double lost_s; /* by all the successful samples together; NaN if that is unknown for any */
    double fastest_s;
    double cpu_s; /* these three are of that sample */
    double worst_tick_s;
    double working_set_bytes;
    const char *hash;
    const char *cpu_model;

    /* A point has all of its samples, and each of its seeds has its own again, as a point without seeds. */
    Seeds seeds;
    Point *by_seed;
    size_t seed_count;
    const char *seed; /* of one of those; in the whole point, of the run that is being taken */

    /* The times that stand for the point where its own do not: see model/kinds.h. */
    Point *stand_in;
    size_t sorted_count;

    double slowest_s; /* the highest lower bound of any run, with warm-ups if it is live */
    Reuse reuse;
    bool has_warmed_up; /* its first run was slow for making files that serve every size */
    bool may_be_cached; /* or for making files, and no other size could be tried */

    /* Samples that were cut short: the least time that one ran, and the least and most of their lower bounds.
     */
    size_t cut_count;
    double cut_s;
    double cut_low_s;
    double longest_cut_s;
    bool timed_out;

    /* Samples that were ended for their memory, or never started, and the most that one held by then. */
    size_t no_room_count;
    double stopped_bytes;
    double warm_up_bytes; /* the peak of runs that are no samples; it is not stored */

    size_t failed_count; /* any failure spoils the point, unless the run is imported */
    bool out_of_memory;
    const char *detail; /* of the first failure, or else of the first timeout */

    double stated_mean_s; /* from a file that has summaries instead of samples; total then holds one value */
};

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

typedef enum { AXIS_OF_SIZE, AXIS_OF_WORKERS } AxisKind;

/* What a sweep's n counts. */
typedef struct {
    AxisKind kind;
    const char *name;          /* what the user calls n, if anything else */
    bool is_weak;              /* the problem grows with the workers */
    double production_workers; /* at budget.at; 0 if production does not say */
    const char *label;         /* what reports call it, if it has no name; it is no parameter */
} Axis;

typedef struct {
    const char *name;
    SweepKind kind;
    MetricId metric; /* that its curve, ceiling and systems are of */
    Axis axis;
    bool is_what_if;          /* it is meant to leave production */
    const char *grid_axes[2]; /* the crossed parameters, x then y */
    Names systems;
    Point *points; /* in the order planned or probed, which need not be by n */
    size_t point_count;
    Seeds seeds;
} Sweep;

/* It invalidates earlier addresses of the sweep's points. */
Point *sweep_add_point(Pool *pool, Sweep *sweep, double n);

/* A study of scaling: its n counts workers, so its largest is not its slowest. */
static inline bool sweep_is_study(const Sweep *sweep) {
    return sweep->kind == SWEEP_CURVE && sweep->axis.kind == AXIS_OF_WORKERS;
}

/* For a sweep that has no samples yet. */
void sweep_set_metric(Sweep *sweep, MetricId metric);

bool sweep_has_size(const Sweep *sweep, double n);

/* Adds a sample of any status, and copies the strings that it keeps. */
void point_add_sample(Pool *pool, Sweep *sweep, Point *point, const Sample *sample);

/* The point's part for that seed; NULL if it has none. */
Point *point_find_seed(const Point *point, const char *seed);

/* The same, made if it is new. That invalidates earlier addresses of the point's seeds. */
Point *point_seed(Pool *pool, Point *point, const char *seed);

/* That system's series, which is made if it is new to the sweep or the point. */
Series *point_system_series(Pool *pool, Sweep *sweep, Point *point, const char *system);

const Series *point_whole(const Point *point, MetricId metric);

/* Never NULL: a system without samples gives an empty series. */
const Series *point_system(const Point *point, size_t system);

/* Samples of every status. */
size_t point_attempts(const Point *point);

/* Whether a smaller point of the sweep ran out of time or memory, so that this one is not to be tried. */
bool point_is_out_of_reach(const Sweep *sweep, const Point *point);

#endif
