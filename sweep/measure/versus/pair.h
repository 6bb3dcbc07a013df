/* Measuring A and B in turns, on the same CPUs, so that whatever the machine does falls on both. Their runs
 * go in out/a and out/b, or else under results/, and record each other. Where they count, they are timed too.
 */
#ifndef SIMSWEEP_MEASURE_VERSUS_PAIR_H
#define SIMSWEEP_MEASURE_VERSUS_PAIR_H

#include "analyse/compare/compare.h"
#include "measure/experiment.h"
#include "measure/versus/builds.h"

/* Repetitions of each side that it takes to show a change of 5% on a busy machine. */
enum { COMPARE_REPETITIONS = 30 };

typedef struct {
    Experiment sides[SIDES]; /* one that has no config is a run that is already measured */
    Build *builds[SIDES];
    const char *folders[SIDES]; /* of those that were measured */
} ExperimentPair;

/* Gives each planned side the same number of samples. Counts are timed only if they are to be judged.
 * Sides that have no point in common are refused. */
bool pair_measure(Pool *pool, ExperimentPair *pair, bool is_judged, const char *out, Error *error);

typedef struct {
    double limit;
    bool is_two_way; /* go on until every size is decided, for faster as well as for slower */
    size_t least_pairs;
    const char *baseline; /* what the user calls A, or NULL */
} Question;

/* Plans a run of each build, and samples them until their comparison has a verdict, or is not likely to get
 * one. */
ExperimentPair *pair_decide(Pool *pool, Build *a, Build *b, Question question, const char *out, Error *error);

#endif
