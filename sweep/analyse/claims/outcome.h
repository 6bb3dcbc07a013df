/* What a verdict means for a CI job. */
#ifndef SIMSWEEP_ANALYSE_CLAIMS_OUTCOME_H
#define SIMSWEEP_ANALYSE_CLAIMS_OUTCOME_H

#include "analyse/claims/verdict.h"

typedef struct {
    bool is_strict;  /* inconclusive fails too */
    bool is_flipped; /* the assertion is negated */
} GateRules;

typedef enum { OUTCOME_HELD, OUTCOME_UNDECIDED, OUTCOME_FAILURE, OUTCOME_ERROR, OUTCOME_COUNT } Outcome;

Outcome outcome_of(Verdict verdict, GateRules rules);
ExitStatus outcome_status(Verdict verdict, GateRules rules);

#endif
