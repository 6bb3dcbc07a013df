/* A target whose times come from a function, and a clock that only they and sleeping advance. */
#ifndef SIMSWEEP_TESTS_SUPPORT_SCRIPTED_H
#define SIMSWEEP_TESTS_SUPPORT_SCRIPTED_H

#include "analyse/summary.h"
#include "measure/experiment.h"

typedef struct Scripted Scripted;

struct Scripted {
    Target target;
    Experiment experiment;

    /* The sample that the point would give if nothing cut it short. */
    Sample (*script)(Scripted *scripted, const Point *point);
    const void *context;
    void *state; /* a context that the script changes */

    double *visited_n; /* every call, in order */
    size_t *cpu_turns;
    size_t calls;
    double started_s;
};

/* Plans the config, with its reference sweep, and opens a session on a temporary folder. NULL on failure. */
Scripted *scripted_open(Pool *pool, const char *config, RunKind kind,
                        Sample (*script)(Scripted *, const Point *));

/* Measures as the command of its kind would, and closes. */
const Summary *scripted_measure(Scripted *scripted);

double scripted_elapsed_s(const Scripted *scripted);

void scripted_close(Scripted *scripted);

Sample scripted_sample(double seconds, double lost_s);

#endif
