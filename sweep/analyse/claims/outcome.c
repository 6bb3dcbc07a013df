#include "analyse/claims/outcome.h"

Outcome outcome_of(Verdict verdict, GateRules rules) {
    if (verdict == VERDICT_INCONCLUSIVE && !rules.is_strict && !rules.is_flipped)
        return OUTCOME_UNDECIDED;
    const bool fails = verdict == VERDICT_OVER || (verdict == VERDICT_INCONCLUSIVE && rules.is_strict);
    if (!fails && verdict != VERDICT_INCONCLUSIVE && !verdict_is_within(verdict))
        return OUTCOME_ERROR;
    return fails != rules.is_flipped ? OUTCOME_FAILURE : OUTCOME_HELD;
}

ExitStatus outcome_status(Verdict verdict, GateRules rules) {
    static const ExitStatus statuses[OUTCOME_COUNT] = {STATUS_OK, STATUS_OK, STATUS_CLAIM_FAILED,
                                                       STATUS_BROKEN};
    return statuses[outcome_of(verdict, rules)];
}
