/* Made-up runs of ticks whose truth is known, with noise, pauses, periodic work and load. */
#ifndef SIMSWEEP_TESTS_SUPPORT_COURSES_H
#define SIMSWEEP_TESTS_SUPPORT_COURSES_H

#include "analyse/drift.h"
#include "base/random.h"

/* Costs are multiples of a millisecond, and the share of the run that has passed is called its age. */
typedef struct {
    uint64_t ticks;
    size_t samples;
    double gain; /* times age^power */
    double power;
    double cold;    /* the extra cost of the first tick */
    double cooling; /* the age by which that falls by a factor of e */
    uint64_t period;
    double periodic; /* the extra cost of every period'th tick */
    double noise;    /* each tick's, as a standard deviation of its logarithm */
    double pauses;   /* the share of ticks that stall, with no account of it */
    double load;     /* the share of a tick that is lost in spells, which fill half of the time */
} Story;

Story story_draw(Random *random, DriftKind kind);

/* The mean cost around a tick, without noise, in seconds. */
double story_cost_s(const Story *story, double tick);

/* A run of one point, with the story's samples and that budget. */
Run story_run(Pool *pool, Random *random, const Story *story, double budget_s);

Drift story_drift(const Run *run);

#endif
