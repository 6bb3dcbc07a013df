/* Time against workers: Amdahl's law, and an overhead that grows with the workers and can turn it upwards. */
#ifndef SIMSWEEP_ANALYSE_SCALING_LAW_H
#define SIMSWEEP_ANALYSE_SCALING_LAW_H

#include "analyse/fit/fit.h"

typedef enum {
    OVERHEAD_NONE,
    OVERHEAD_LINEAR,
    OVERHEAD_LOG,
    OVERHEAD_ROOT,
    OVERHEAD_SQUARE,
    OVERHEAD_SURFACE, /* as in a halo exchange. It mimics a serial part, so it only widens the interval */
    OVERHEAD_COUNT
} Overhead;

/* The contract's names. */
extern const char *const overhead_names[OVERHEAD_COUNT];

typedef struct {
    double workers;
    double seconds;
    double noise; /* relative, as its repetitions show it; NaN if it has only one */
} LawPoint;

typedef struct {
    bool is_weak;
    double one_worker_s; /* NaN if there is no law */
    Estimate serial; /* the share of one worker's time; the interval allows for every overhead that fits */
    Overhead overhead;
    double overhead_s;
    double typical_error; /* relative */
} ScalingLaw;

/* The points have distinct counts, and times above zero. It takes two. */
ScalingLaw law_fit(const LawPoint *points, size_t count, bool is_weak);

double law_seconds(const ScalingLaw *law, double workers);

#endif
