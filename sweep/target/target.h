/* What gets measured. A plug-in, a command and the tests' scripted target all have this one face. */
#ifndef SIMSWEEP_TARGET_TARGET_H
#define SIMSWEEP_TARGET_TARGET_H

#include "base/error.h"
#include "model/run.h"

#include <math.h>

/* Each limit is NaN if there is none. Reaching either gives SAMPLE_CUT. */
typedef struct {
    double cut_after_s;  /* stop once the sample, without the time lost to other work, is surely above this */
    double time_limit_s; /* stop after this long by the wall clock */
    size_t cpu_turn;     /* a pinned target runs on other CPUs at each turn */
    bool is_contended;   /* the sample before it lost much of its time to other work */
} Attempt;

#define PLAIN_ATTEMPT ((Attempt){.cut_after_s = NAN, .time_limit_s = NAN})

typedef struct Target Target;

struct Target {
    /* Takes one sample, whose strings live in `scratch`. If the target fails, the sample says so; the call
     * itself fails only if measuring cannot go on. */
    bool (*sample)(Target *target, Pool *scratch, const Point *point, Attempt attempt, Sample *sample,
                   Error *error);

    /* Ends its processes and removes its files. */
    void (*close)(Target *target);

    bool warms_itself_up;
};

#endif
