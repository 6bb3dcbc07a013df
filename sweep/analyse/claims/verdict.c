#include "analyse/claims/verdict.h"

#include "analyse/claims/work.h"
#include "analyse/seeds.h"

bool point_was_killed(const Run *run, const Point *point) {
    /* Only a gate waits so long before it cuts a run short that noise cannot be the reason. */
    const bool has_hung = point->timed_out || (point->cut_count > 0 && run->plan.kind == RUN_GATE);
    return has_hung && point->longest_cut_s > run_budget_s(run) &&
           point_cost(point, THE_WHOLE).high <= run_budget_s(run);
}

Verdict point_verdict(const Run *run, const Point *point, double budget_s) {
    const bool is_imported = run->plan.kind == RUN_IMPORTED;
    const Cost cost = point_cost(point, THE_WHOLE);
    if ((point->failed_count > 0 && (!is_imported || cost.count == 0)) || point_was_killed(run, point))
        return VERDICT_FAILED;
    const Verdict verdict = cost_judge(&cost, metrics[cost.metric].is_profiled ? NAN : budget_s);
    const Work work = cost.metric == METRIC_MEMORY ? WORK_SAME : work_of_point(point);
    const bool lacks_a_seed = seeds_are_missing(point);
    if (verdict_is_within(verdict) &&
        (lacks_a_seed || (work == WORK_IN_DOUBT && point->slowest_s > budget_s)))
        return VERDICT_INCONCLUSIVE;
    if (verdict == VERDICT_OVER && work == WORK_DIFFERS && !work_keeps_differing(point))
        return VERDICT_INCONCLUSIVE;
    if (point->cut_count == 0)
        return verdict;

    /* A run that was stopped before it reached the budget says nothing about it. */
    if (!(point->cut_s > budget_s))
        return VERDICT_FAILED;
    if (verdict_is_within(verdict))
        return work == WORK_DIFFERS && point->cut_count > 1 ? VERDICT_OVER : VERDICT_VARIANCE;
    return point->cut_low_s <= budget_s ? VERDICT_INCONCLUSIVE : verdict;
}

/* Of two limits, one that could not be judged leaves a pass in doubt. */
static Verdict worse(Verdict a, Verdict b) {
    const bool is_a_known = a != VERDICT_NONE && a != VERDICT_SKIPPED;
    const bool is_b_known = b != VERDICT_NONE && b != VERDICT_SKIPPED;
    if (is_a_known == is_b_known)
        return a > b ? a : b;
    const Verdict known = is_a_known ? a : b;
    return verdict_is_within(known) ? VERDICT_INCONCLUSIVE : known;
}

Verdict verdict_of_both(const Run *run, Verdict of_time, Verdict of_memory) {
    if (isnan(run->plan.budget.limits[METRIC_MEMORY]) || of_time == VERDICT_FAILED)
        return of_time;
    return isnan(run_budget_s(run)) ? of_memory : worse(of_time, of_memory);
}

Verdict point_overall_verdict(const Run *run, const Point *point, Verdict of_time) {
    if (point->total.metric != METRIC_TIME)
        return of_time;
    const Cost peak = point_cost(point, THE_METRIC(METRIC_MEMORY));
    return verdict_of_both(run, of_time, cost_judge(&peak, run->plan.budget.limits[METRIC_MEMORY]));
}
