/* The max_exponent rule for counts: it holds for all the work that matters, however small that is today. */
#ifndef SIMSWEEP_ANALYSE_FUNCTIONS_LIMIT_H
#define SIMSWEEP_ANALYSE_FUNCTIONS_LIMIT_H

#include "analyse/claims/exponent.h"
#include "analyse/functions/functions.h"

/* Unless the verdict is under or failed, `culprit` is the function that is most to blame, if any is. */
ExponentVerdict limit_judge(const Functions *functions, double limit, const FunctionSummary **culprit);

#endif
