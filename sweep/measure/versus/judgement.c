#include "measure/versus/judgement.h"

#include "measure/versus/contest.h"
#include "plan/plan.h"

static bool judge_alone(Pool *pool, const Build *build, const char *out, Judgement *judgement, Error *error) {
    Experiment *experiment = pool_alloc(pool, 1, sizeof *experiment);
    experiment->config = build->config;
    bool ok = experiment_plan(pool, experiment, RUN_GATE, error);
    experiment->run.provenance.revision = build->revision;
    ok = ok && experiment_create(pool, experiment, out, error) && experiment_measure(experiment, error);
    if (ok)
        *judgement = (Judgement){summarise(pool, &experiment->run), store_folder(experiment->session.store)};
    experiment_close(experiment);
    return ok;
}

bool judgement_make(Pool *pool, Build *build, Build *baseline, const char *name, const char *out,
                    Judgement *judgement, Error *error) {
    *judgement = (Judgement){.folder = out};
    if ((!baseline || plan_has_own_claims(&build->config)) &&
        !judge_alone(pool, build, out, judgement, error))
        return false;
    if (!baseline || (judgement->summary && judgement->summary->gate->verdict == VERDICT_FAILED))
        return true;
    const Question question = {.limit = build->config.budget.max_slowdown.number};
    const Contest *contest = contest_decide(pool, baseline, build, question, judgement->folder, error);
    if (!contest)
        return false;
    const Run *run = &contest->sides[SIDE_B].run;
    Slowdown *slowdown = pool_alloc(pool, 1, sizeof *slowdown);
    *slowdown = slowdown_in_turns(pool, &contest->sides[SIDE_A].run, run, question.limit);
    slowdown->baseline = name;
    judgement->summary =
        slowdown_as_claim(pool, judgement->summary ? judgement->summary : summarise(pool, run), slowdown);
    if (!judgement->folder)
        judgement->folder = contest->folders[SIDE_B];
    return true;
}
