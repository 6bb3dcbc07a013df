#include "measure/lifetime.h"

#include "analyse/drift.h"
#include "measure/rounds.h"

/* A trial foretells a run of at most this many times its length. */
static const double longest_step = 8;

/* The cost of a run of that many ticks, were each as dear as the last. */
static double foreseen_s(const Drift *drift, double ticks) {
    const double last_s = drift->kind == DRIFT_RISING ? rise_at(&drift->rise, ticks).value : drift->late_s;
    return ticks * fmax(last_s, drift->late_s);
}

bool lifetime_choose(Session *session, const Sweep *sweep, Point *point, double allowed_s, Error *error) {
    const Run *run = session->run;
    const double at_tick = run->plan.budget.at_tick;
    Attempt attempt = PLAIN_ATTEMPT;
    attempt.cut_after_s = rounds_patient_cut_s(run);
    attempt.time_limit_s = 2 * allowed_s;
    for (double proven = 0; session->job->config->target.plugin.text && point->least_ticks < at_tick;) {
        Sweep trials = {sweep->name, sweep->kind, .seeds = sweep->seeds};
        Point trial = *point;
        if (!session_sample(session, &trials, &trial, attempt, KEEP_UNSTORED, error))
            return false;
        const Drift drift = drift_read(run, &trials, &trial);
        /* A failure is left for the samples to meet again. A run that took too long is not. */
        if (!drift.point && trial.failed_count == 0)
            point->least_ticks = proven;
        if (!drift.point || drift.last_tick < point->least_ticks ||
            cost_judge((Cost[]){point_cost(&trial, THE_WHOLE)}, run_budget_s(run)) == VERDICT_OVER)
            break;
        proven = drift.last_tick;
        double next = fmin(at_tick, longest_step * proven);
        while (next > proven && foreseen_s(&drift, next) > allowed_s)
            next = floor(next / 2);
        if (next < fmin(at_tick, 2 * proven))
            break;
        point->least_ticks = next;
    }
    return true;
}
