#include "measure/gate.h"

#include "analyse/summary.h"
#include "base/units.h"
#include "measure/progress.h"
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

static bool sample_production(Session *session, Sweep *sweep, Error *error) {
    const Clock *clock = session->clock;
    const Run *run = session->run;
    const double patience_s = session->job->config->measure.patience.number;
    /* A plug-in's budget is for one of many ticks, and its timeout bounds the whole. */
    const double cut_after_s = isnan(run_budget_s(run)) ? NAN
                                                        : fmax(cut_at_budgets * run_budget_s(run),
                                                               run->plan.is_per_tick ? 1 : least_run_s);
    Point *point = &sweep->points[0];
    const double start_s = clock->now_s();
    for (size_t taken = 1;; taken++) {
        if (progress_is_due(NAN))
            progress_show(NAN, "sample %zu at n = %s", taken, units_count(point->n).text);
        const Attempt attempt = {cut_after_s, .time_limit_s = NAN, .cpu_turn = taken - 1};
        if (!session_sample(session, sweep, point, attempt, KEEP_ALL, error))
            return false;
        const Verdict verdict = worst_claim(run, false);
        const double spent_s = clock->now_s() - start_s;
        const bool has_enough =
            taken >= run->plan.repetitions || (taken >= 2 && spent_s >= longest_in_patiences * patience_s);
        if (verdict_is_within(verdict) || verdict == VERDICT_FAILED ||
            (has_enough && spent_s >= patience_s) ||
            (taken >= 2 && !session_can_sample(session, sweep, point)))
            return true;
        clock->sleep(fmax(0, fmin(1, (double)taken / samples_within_patience) * patience_s - spent_s));
    }
}

static bool sample_growth(Session *session, Sweep *sweep, Error *error) {
    Slots slots = {0};
    for (size_t i = 0; i < sweep->point_count; i++)
        slots_add(session->pool, &slots, session, sweep, &sweep->points[i]);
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
