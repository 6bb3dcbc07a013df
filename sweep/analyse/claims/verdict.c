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
    const Verdict verdict = cost_judge(&cost, cost.metric == METRIC_TIME ? budget_s : NAN);
    const Work work = work_of_point(point);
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
