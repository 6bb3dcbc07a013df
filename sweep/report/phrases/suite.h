/* A gate in few words, for a reviewer. phrase_claim has each claim's reason in full. */
#ifndef SIMSWEEP_REPORT_PHRASES_SUITE_H
#define SIMSWEEP_REPORT_PHRASES_SUITE_H

#include "analyse/claims/suite.h"
#include "report/phrases/phrases.h"

/* Each is NULL if it is not known. */
typedef struct {
    const char *before; /* at the other commit */
    const char *after;
    const char *place; /* "n = 1,000" */
    const char *limit;
} ClaimFigures;

ClaimFigures phrase_claim_figures(Pool *pool, const Gate *gate, const Claim *claim);

/* The function that a claim which does not hold is put down to, or NULL. */
const FunctionSummary *phrase_guilty_function(Pool *pool, const Claim *claim);

/* For a claim that does not hold: the guilty part, or else the cause. */
const char *phrase_blame(Pool *pool, const Gate *gate, const Claim *claim);

/* "gate over at n = 1,000" */
const char *phrase_gate_briefly(Pool *pool, const Gate *gate);

const char *phrase_model(const Model *model);

/* "gate over: 1 of 3 claims is over, against main (1a2b3c4)" */
Phrase phrase_suite(Pool *pool, const Suite *suite);

#endif
