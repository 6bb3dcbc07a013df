#include "measure/search.h"

#include "analyse/claims/verdict.h"
#include "analyse/claims/work.h"
#include "analyse/seeds.h"
#include "analyse/thresholds.h"
#include "measure/collapse.h"
#include "measure/ladder.h"
#include "measure/rounds.h"
#include "plan/plan.h"

#include <math.h>

/* A run this far over budget is cut short: any nearer, its time helps to aim the next probe. */
static const double cut_at_budgets = 2;

typedef struct {
    Session *session;
    Sweep *sweep;
} CeilingSearch;

/* An end of the bracket that noise may still have put on the wrong side; NULL once both are settled. */
static Point *unsettled_end(const Session *session, const Ladder *ladder) {
    const Run *run = session->run;
    const size_t wanted =
        session->job->config->measure.repetitions.text ? run->plan.repetitions : FEWEST_TELLING;
    const Bracket bracket = ladder_bracket(ladder);
    Point *const ends[] = {bracket.over, bracket.below};
    for (size_t i = 0; i < COUNT_OF(ends) && !bracket.has_failure; i++) {
        if (!ends[i] || !session_can_sample(session, ladder->sweep, ends[i]))
            continue;
        const bool is_within = point_verdict(run, ends[i], run_budget_s(run)) <= VERDICT_VARIANCE;
        if (is_within ? !work_is_shown(run, ends[i]) : point_repetitions(ends[i]) < wanted)
            return ends[i];
    }
    return NULL;
}

/* A round is one probe. One that an interruption left untried is chosen again. */
static bool plan_probe(const Policy *policy, Slots *slots, Error *error) {
    Session *session = ((const CeilingSearch *)policy->context)->session;
    Sweep *sweep = ((const CeilingSearch *)policy->context)->sweep;
    if (!collapse_check(session, sweep, error))
        return false;
    const Ladder ladder = ladder_of_budget(session, sweep, SEARCH_PRECISION);
    const double n = ladder_next_n(&ladder);
    Point *point = isnan(n) ? unsettled_end(session, &ladder)
                            : plan_point(session->pool, session->job, ladder.path, sweep, n, error);
    *slots = (Slots){0};
    if (point)
        slots_add(session->pool, slots, session, sweep, point);
    return isnan(n) || (point && store_save(session->store, session->run, error));
}

static Turn probe(const Policy *policy, const Slot *slot) {
    (void)policy;
    const Run *run = slot->session->run;
    Turn turn = turn_of(1);
    /* A warm-up that is always cut short never ends, so the very first run is let finish. */
    const bool is_first = slot->index == 0 && point_attempts(slot_point(slot)) == 0;
    turn.attempt.cut_after_s = is_first ? rounds_patient_cut_s(run) : cut_at_budgets * run_budget_s(run);
    turn.attempt.cpu_turn = point_attempts(slot_point(slot));
    return turn;
}

bool search_ceiling(Session *session, Sweep *sweep, Error *error) {
    CeilingSearch search = {session, sweep};
    return loop_run(&(Policy){probe, plan_probe, .context = &search}, &(Slots){0}, error);
}
