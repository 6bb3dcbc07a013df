#include "measure/gate.h"

#include "analyse/summary.h"
#include "measure/rounds.h"

#include <math.h>

/* Quick samples are spaced out to about this many, since noise comes in spells. */
static const double samples_within_patience = 20;

/* A run is cut short at this many budgets, if that is longer than the least time given to any run. */
static const double cut_at_budgets = 10;
static const double least_run_s = 10;

/* A slow job is not repeated beyond this many times the patience, once it has two samples. */
static const double longest_in_patiences = 15;

/* The worst verdict of the claims about growth, or of all the others. */
static Verdict worst_claim(const Run *run, bool of_growth) {
    Pool pool = {0};
    const Gate *gate = summarise(&pool, run)->gate;
    Verdict worst = VERDICT_UNDER;
    for (size_t i = 0; i < gate->claim_count; i++)
        if ((gate->claims[i].kind == CLAIM_EXPONENT) == of_growth && gate->claims[i].verdict > worst)
            worst = gate->claims[i].verdict;
    pool_free(&pool);
    return worst;
}

/* The context is when the first sample began. */
static Turn production_turn(const Policy *policy, const Slot *slot) {
    const Session *session = slot->session;
    const Run *run = session->run;
    const double patience_s = session->job->config->measure.patience.number;
    const double spent_s = session->clock->now_s() - *(const double *)policy->context;
    const bool has_enough = slot->runs >= run->plan.repetitions ||
                            (slot->runs >= 2 && spent_s >= longest_in_patiences * patience_s);
    if ((has_enough && spent_s >= patience_s) ||
        (slot->runs >= 2 && !session_can_sample(session, slot->sweep, slot_point(slot))))
        return turn_of(0);
    Turn turn = turn_of(1);
    /* A plug-in's budget is for one of many ticks, and its timeout bounds the whole. */
    if (!isnan(run_budget_s(run)))
        turn.attempt.cut_after_s =
            fmax(cut_at_budgets * run_budget_s(run), run->plan.is_per_tick ? 1 : least_run_s);
    turn.attempt.cpu_turn = slot->runs;
    turn.wait_s = fmin(1, (double)slot->runs / samples_within_patience) * patience_s - spent_s;
    return turn;
}

static bool production_is_decided(const Policy *policy, const Slots *slots) {
    (void)policy;
    const Verdict verdict = worst_claim(slots->items->session->run, false);
    return verdict_is_within(verdict) || verdict == VERDICT_FAILED;
}

static bool sample_production(Session *session, Sweep *sweep, Error *error) {
    Slots slots = {0};
    slots_add_sweep(&slots, session, sweep);
    double start_s = session->clock->now_s();
    const Policy policy = {.turn = production_turn, .is_decided = production_is_decided, .context = &start_s};
    return loop_run(&policy, &slots, error);
}

static bool sample_growth(Session *session, Sweep *sweep, Error *error) {
    Slots slots = {0};
    slots_add_sweep(&slots, session, sweep);
    const size_t repetitions = session->run->plan.repetitions;
    return rounds_run(&slots, repetitions, error) &&
           (verdict_is_within(worst_claim(session->run, true)) || rounds_run(&slots, 2 * repetitions, error));
}

bool gate_measure(Session *session, Error *error) {
    Sweep *production = run_find_kind(session->run, SWEEP_GATE);
    Sweep *growth = run_find_kind(session->run, SWEEP_GROWTH);
    return (!production || sample_production(session, production, error)) &&
           (!growth || sample_growth(session, growth, error));
}
