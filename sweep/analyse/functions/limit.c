#include "analyse/functions/limit.h"

#include <math.h>

/* A whole that grows by less over the range most likely takes no notice of n. */
static const double least_growth = 1.001;

static const FunctionSummary *most_above(const Functions *functions, double limit, bool is_shown) {
    const FunctionSummary *culprit = NULL;
    double most = 0;
    for (const FunctionSummary *function = functions->items; function < functions->items + functions->count;
         function++) {
        double above = 0;
        for (const Term *term = function->terms; term < function->terms + function->term_count; term++)
            if ((is_shown ? term->exponent.low : term->exponent.high) > limit)
                above += function_term_far(functions, function, term);
        culprit = above > most ? function : culprit;
        most = fmax(most, above);
    }
    return culprit;
}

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
        *culprit = most_above(functions, limit, judged.verdict == VERDICT_OVER);
    if (judged.verdict == VERDICT_INCONCLUSIVE) {
        judged.doubt = grows ? EXPONENT_NOISY : EXPONENT_NO_GROWTH;
        judged.deciding_n[0] = low_n;
        judged.deciding_n[1] = 8 * high_n;
    }
    return judged;
}
