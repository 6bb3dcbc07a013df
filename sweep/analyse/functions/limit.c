#include "analyse/functions/limit.h"

/* A whole that grows by less over the range most likely takes no notice of n. */
static const double least_growth = 1.001;

ExponentVerdict limit_judge(const Functions *functions, double limit, const FunctionSummary **culprit) {
    *culprit = NULL;
    if (!functions->has_growth)
        return (ExponentVerdict){.verdict = VERDICT_FAILED};
    const double low_n = functions->n[0];
    const double high_n = functions->n[functions->size_count - 1];
    const bool grows =
        functions_total_at(functions, high_n) > least_growth * functions_total_at(functions, low_n);
    ExponentVerdict judged = {.verdict = estimate_judge(functions->exponent, limit)};
    if (judged.verdict == VERDICT_INCONCLUSIVE || (judged.verdict == VERDICT_UNDER && !grows))
        exponent_doubt(&judged, grows ? EXPONENT_NOISY : EXPONENT_NO_GROWTH, low_n, high_n);
    if (judged.verdict != VERDICT_UNDER)
        *culprit = functions_most_above(functions, limit, judged.verdict == VERDICT_OVER);
    /* Its steep work may matter only together with that of others. */
    const bool is_over_alone = *culprit && estimate_judge((*culprit)->exponent, limit) == VERDICT_OVER;
    judged.culprit_exponent = (is_over_alone ? (*culprit)->exponent : functions->exponent).value;
    return judged;
}
