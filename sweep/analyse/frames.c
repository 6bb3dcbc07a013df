#include "analyse/frames.h"

#include "analyse/track.h"

#include <math.h>

/* At a ceiling the mean tick is the budget, so that the least jitter would take the worst one over. */
static const double least_spike = 1.1;

static void look_at_ceiling(const SweepSummary *sweep, DroppedFrame *dropped) {
    Pool pool = {0};
    Track worst = track_with_room(&pool, sweep->point_count);
    Track lowest = track_with_room(&pool, sweep->point_count);
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Point *point = sweep->points[i].point;
        track_add(&worst, point->n, series_estimate(&point->worst_ticks));
        track_add(&lowest, point->n, series_lowest(&point->worst_ticks));
    }
    const double n = sweep->ceiling.n.value;
    if (track_at(&lowest, n) > least_spike * dropped->limit_s) {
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
        const Verdict verdict = series_verdict(&point->worst_ticks, dropped.limit_s);
        if (verdict_is_within(verdict) && dropped.n == 0)
            dropped.steady_n = point->n;
        if (verdict == VERDICT_OVER || (verdict == VERDICT_INCONCLUSIVE && !dropped.is_sure)) {
            dropped.n = point->n;
            dropped.worst_tick_s = point->worst_ticks.estimate;
            dropped.is_sure = verdict == VERDICT_OVER;
        }
    }
    if (dropped.n == 0 && sweep->ceiling.place == CEILING_IN_RANGE &&
        sweep->ceiling.basis == BASIS_INTERPOLATED)
        look_at_ceiling(sweep, &dropped);
    return dropped;
}
