#include "measure/versus/gate_build.h"

#include "measure/versus/pair.h"
#include "measure/versus/sides.h"
#include "plan/plan.h"

static bool judge_alone(Pool *pool, Build *build, const char *out, GateResult *result, Error *error) {
    Experiment *experiment = pool_alloc(pool, 1, sizeof *experiment);
    experiment->config = build->config;
    bool ok = experiment_plan(pool, experiment, RUN_GATE, error);
    experiment->run.provenance.revision = build->revision;
    ok = ok && experiment_create(pool, experiment, out, error) && experiment_measure(experiment, error) &&
         sides_check_runs(pool, build, experiment, error);
    if (ok)
        *result = (GateResult){summarise(pool, &experiment->run), store_folder(experiment->session.store)};
    experiment_close(experiment);
    return ok;
}

bool gate_build(Pool *pool, Build *build, Build *baseline, const char *name, const char *out,
                GateResult *result, Error *error) {
    *result = (GateResult){.folder = out};
    if ((!baseline || plan_has_own_claims(&build->config)) && !judge_alone(pool, build, out, result, error))
        return false;
    if (!baseline || (result->summary && result->summary->gate->verdict == VERDICT_FAILED))
        return true;
    const Question question = {.limit = build->config.budget.max_slowdown.number, .baseline = name};
    const ExperimentPair *pair = pair_decide(pool, baseline, build, question, result->folder, error);
    if (!pair)
        return false;
    result->summary =
        compare_as_gate(pool, result->summary, &pair->sides[SIDE_A].run, &pair->sides[SIDE_B].run);
    if (!result->folder)
        result->folder = pair->folders[SIDE_B];
    return true;
}
