#include "analyse/claims/verdict.h"

#include "analyse/claims/work.h"

#include <math.h>

Verdict series_verdict(const Series *series, double budget_s) {
    if (series->count == 0)
        return VERDICT_SKIPPED;
    if (isnan(budget_s) || series->metric != METRIC_TIME)
        return VERDICT_NONE;
    if (series->estimate <= budget_s)
        return series_mean(series) <= budget_s ? VERDICT_UNDER : VERDICT_VARIANCE;
    return series_lowest(series) <= budget_s ? VERDICT_INCONCLUSIVE : VERDICT_OVER;
}

bool point_was_killed(const Run *run, const Point *point) {
    /* Only a gate waits so long before it cuts a run short that noise cannot be the reason. */
    const bool has_hung = point->timed_out || (point->cut_count > 0 && run->plan.kind == RUN_GATE);
    return has_hung && point->longest_cut_s > run_budget_s(run) &&
           series_estimate(&point->total) <= run_budget_s(run);
}

Verdict point_verdict(const Run *run, const Point *point, double budget_s) {
    if (point->failed_count > 0 && (run->plan.kind != RUN_IMPORTED || point->total.count == 0))
        return VERDICT_FAILED;
    const Verdict finished = series_verdict(&point->total, budget_s);
    if (point_was_killed(run, point))
        return VERDICT_FAILED;
    /* Another tool's file has no account of lost time, which may explain any difference. */
    if (verdict_is_within(finished) && run->plan.kind != RUN_IMPORTED && work_slowest_s(point) > budget_s &&
        work_of_point(point) == WORK_IN_DOUBT)
        return VERDICT_INCONCLUSIVE;
    if (finished == VERDICT_UNDER && point->stated_mean_s > budget_s)
        return VERDICT_VARIANCE;
    if (point->cut_count == 0)
        return finished;

    /* A run that was stopped before it reached the budget says nothing about it. */
    if (!(point->cut_s > budget_s))
        return VERDICT_FAILED;
    if (verdict_is_within(finished))
        return VERDICT_VARIANCE;
    return finished == VERDICT_INCONCLUSIVE || point->cut_unimpeded_s <= budget_s ? VERDICT_INCONCLUSIVE
                                                                                  : VERDICT_OVER;
}
