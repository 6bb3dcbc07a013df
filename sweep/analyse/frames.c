#include "analyse/frames.h"

#include "analyse/thresholds.h"
#include "analyse/track.h"

/* At a ceiling the mean tick is the budget, so that the least jitter would take the worst one over. */
static void look_at_ceiling(const SweepSummary *sweep, DroppedFrame *dropped) {
    Pool pool = {0};
    Track worst = track_with_room(&pool, sweep->point_count);
    Track lows = track_with_room(&pool, sweep->point_count);
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Cost cost = point_cost(sweep->points[i].point, THE_WORST_TICK);
        track_add(&worst, sweep->points[i].point->n, cost.value);
        track_add(&lows, sweep->points[i].point->n, cost.low);
    }
    const double n = sweep->ceiling.n.value;
    if (track_at(&lows, n) > CLEARLY_MORE * dropped->limit_s) {
        dropped->n = n;
        dropped->worst_tick_s = track_at(&worst, n);
        dropped->is_interpolated = dropped->is_sure = true;
    }
    pool_free(&pool);
}

DroppedFrame frames_find_dropped(const Run *run, const SweepSummary *sweep) {
    const double own_limit_s = run->plan.budget.worst_tick_s;
    DroppedFrame dropped = {.limit_s = isnan(own_limit_s) ? run_budget_s(run) : own_limit_s, .steady_n = NAN};
    for (size_t i = 0; i < sweep->point_count && !(sweep->points[i].point->n >= sweep->ceiling.first_over_n);
         i++) {
        const Point *point = sweep->points[i].point;
        const Cost worst = point_cost(point, THE_WORST_TICK);
        const Verdict verdict = cost_judge(&worst, dropped.limit_s);
        if (verdict_is_within(verdict) && dropped.n == 0)
            dropped.steady_n = point->n;
        if (verdict == VERDICT_OVER || (verdict == VERDICT_INCONCLUSIVE && !dropped.is_sure)) {
            dropped.n = point->n;
            dropped.worst_tick_s = worst.value;
            dropped.is_sure = verdict == VERDICT_OVER;
        }
    }
    if (dropped.n == 0 && sweep->ceiling.place == CEILING_IN_RANGE &&
        sweep->ceiling.basis == BASIS_INTERPOLATED)
        look_at_ceiling(sweep, &dropped);
    return dropped;
}
