/* Measuring A and B in turns, on the same CPUs, so that whatever the machine does falls on both. */
#ifndef SIMSWEEP_MEASURE_VERSUS_CONTEST_H
#define SIMSWEEP_MEASURE_VERSUS_CONTEST_H

#include "analyse/compare/slowdown.h"
#include "measure/experiment.h"
#include "measure/versus/builds.h"

typedef struct {
    Experiment sides[SIDES];    /* one that has no config is a run that is already measured */
    const char *folders[SIDES]; /* of those that were measured */
} Contest;

/* Gives each planned side the same number of samples. The runs go in out/a and out/b, or else under results/.
 */
bool contest_measure(Pool *pool, Contest *contest, const char *out, Error *error);

typedef struct {
    double limit;
    bool is_two_way; /* go on until every size is decided, for faster as well as for slower */
    size_t least_pairs;
} Question;

/* Plans a RUN_CONTEST of each build, and samples them until slowdown_in_turns has an answer, or is
 * not likely to get one. */
Contest *contest_decide(Pool *pool, Build *a, Build *b, Question question, const char *out, Error *error);

#endif
