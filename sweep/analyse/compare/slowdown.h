/* The max_slowdown claim: that B is at no size slower than A by more than a limit, grows no faster, and lacks
 * nothing that A has. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_SLOWDOWN_H
#define SIMSWEEP_ANALYSE_COMPARE_SLOWDOWN_H

#include "analyse/compare/compare.h"

/* Fills in the verdicts, as the last step of compare_runs. */
void slowdown_judge(Comparison *comparison);

/* A copy of the summary, with the claim added to its gate or as its only one. */
const Summary *slowdown_as_claim(Pool *pool, const Summary *summary, const Comparison *comparison);

/* The evidence of that claim; NULL if there is no gate, or it has no such claim. */
const Comparison *slowdown_of_gate(const Gate *gate);

#endif
