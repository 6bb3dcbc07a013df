#include "analyse/claims/suite.h"

const Suite *suite_of_one(Pool *pool, const Summary *summary, GateRules rules) {
    Suite *suite = pool_alloc(pool, 1, sizeof *suite);
    suite->rules = rules;
    POOL_APPEND(pool, suite->models, suite->count)->summary = summary;
    suite_judge(suite);
    return suite;
}

void suite_judge(Suite *suite) {
    FOR_EACH (Model, model, suite->models, suite->count) {
        const Verdict verdict = model->summary ? model->summary->gate->verdict : VERDICT_NONE;
        model->verdict = outcome_of(verdict, (GateRules){0}) == OUTCOME_ERROR ? VERDICT_FAILED : verdict;
        suite->verdict = model->verdict > suite->verdict ? model->verdict : suite->verdict;
    }
}

ExitStatus suite_status(const Suite *suite) {
    ExitStatus worst = STATUS_OK;
    FOR_EACH (const Model, model, suite->models, suite->count) {
        const ExitStatus status = model->summary ? outcome_status(model->summary->gate->verdict, suite->rules)
                                                 : model->error.status;
        worst = status > worst ? status : worst;
    }
    return worst;
}
