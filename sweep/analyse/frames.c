#include "analyse/frames.h"

#include <math.h>

DroppedFrame frames_find_dropped(const Run *run, const SweepSummary *sweep) {
    const double own_limit_s = run->plan.budget.worst_tick_s;
    DroppedFrame dropped = {.limit_s = isnan(own_limit_s) ? run_budget_s(run) : own_limit_s, .steady_n = NAN};
    for (size_t i = 0; i < sweep->point_count && !(sweep->points[i].point->n >= sweep->ceiling.first_over_n);
         i++) {
        const Point *point = sweep->points[i].point;
        const Verdict verdict = series_verdict(&point->worst_ticks, dropped.limit_s);
        if (verdict_is_within(verdict) && !dropped.point)
            dropped.steady_n = point->n;
        if (verdict == VERDICT_OVER || (verdict == VERDICT_INCONCLUSIVE && !dropped.is_sure)) {
            dropped.point = point;
            dropped.is_sure = verdict == VERDICT_OVER;
        }
    }
    return dropped;
}
