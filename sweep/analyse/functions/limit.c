#include "analyse/functions/limit.h"

/* A whole that grows by less over the range most likely takes no notice of n. */
static const double least_growth = 1.001;

ExponentVerdict limit_judge(const Functions *functions, double limit, const FunctionSummary **culprit) {
    ExponentVerdict judged = {.verdict = VERDICT_FAILED, .exponent = functions->exponent};
    *culprit = NULL;
    if (!functions->has_growth)
        return judged;
    const double low_n = functions->n[0];
    const double high_n = functions->n[functions->size_count - 1];
    const bool grows =
        functions_total_at(functions, high_n) > least_growth * functions_total_at(functions, low_n);
    judged.verdict = judged.exponent.low > limit              ? VERDICT_OVER
                     : judged.exponent.high <= limit && grows ? VERDICT_UNDER
                                                              : VERDICT_INCONCLUSIVE;
    if (judged.verdict != VERDICT_UNDER)
        *culprit = functions_most_above(functions, limit, judged.verdict == VERDICT_OVER);
    if (judged.verdict == VERDICT_INCONCLUSIVE) {
        judged.doubt = grows ? EXPONENT_NOISY : EXPONENT_NO_GROWTH;
        judged.deciding_n[0] = low_n;
        judged.deciding_n[1] = 8 * high_n;
    }
    return judged;
}
