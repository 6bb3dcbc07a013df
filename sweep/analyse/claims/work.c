#include "analyse/claims/work.h"

#include "analyse/thresholds.h"
#include "model/kinds.h"

/* Of the worst seed, where there are seeds. */
static size_t count_slow_kind(const Point *whole) {
    const Point *point = point_worst_seed(whole, THE_WHOLE);
    size_t finished = point->stand_in && point->seed_count == 0 ? point->stand_in->total.count : 0;
    /* The first run is no witness, and one that was cut short may have been the first. */
    finished -= finished > 0 && point->stand_in->total.values[0] == point->total.values[0];
    const bool are_cuts_slow = point->cut_count > 1 && !point->hash && !isnan(point->lost_s) &&
                               kinds_is_clean(point->cut_s, point->cut_low_s) &&
                               point->cut_low_s >= DIFFERENT_WORK * point->fastest_s;
    return finished + (are_cuts_slow ? point->cut_count : 0);
}

Work work_of_point(const Point *point) {
    if (count_slow_kind(point) > 0)
        return WORK_DIFFERS;
    return point->may_be_cached ? WORK_IN_DOUBT : point->has_warmed_up ? WORK_WARMED_UP : WORK_SAME;
}

bool work_keeps_differing(const Point *point) {
    return count_slow_kind(point) > 1;
}

bool work_is_unsure(const Sweep *sweep, const Point *point) {
    if (point->seed_count > 0 || point_attempts(point) > RAREST_KIND || work_keeps_differing(point))
        return false;
    bool is_unsure = work_of_point(point) == WORK_DIFFERS;
    for (size_t i = 0; i < sweep->point_count && !is_unsure; i++)
        is_unsure = work_keeps_differing(&sweep->points[i]);
    return is_unsure;
}

bool work_scatter_is_lost(const Cost *cost) {
    double lost = 0;
    for (size_t i = 0; i < cost->count; i++)
        lost += (cost->values[i] - cost->lows[i]) / (double)cost->count;
    return lost > 0 && 2 * lost >= cost->mean - cost->value;
}

bool work_is_suspect(const Point *point) {
    const Cost cost = point_cost(point, THE_WHOLE);
    size_t slow = 0;
    for (size_t i = 1; i < cost.count; i++)
        slow += kinds_is_clean(cost.values[i], cost.lows[i]) && cost.lows[i] >= FAR_MORE * cost.value;
    return slow > 1 && slow * RAREST_KIND >= cost.count && !point->hash && point->seed_count == 0 &&
           !isnan(point->lost_s);
}

bool work_is_shown(const Run *run, const Point *point) {
    if (point->hash || point->seed_count > 1 || !isnan(run->plan.set_repetitions))
        return true;
    const Cost cost = point_cost(point, THE_WHOLE);
    /* A run that was slow and over budget does not count, and takes two more to outweigh. */
    size_t wanted = FEWEST_TELLING + FEWEST_TELLING * point->cut_count;
    for (size_t i = 0; i < cost.count; i++)
        if (cost.lows[i] >= DIFFERENT_WORK * cost.high && !(cost.lows[i] <= run_budget_s(run)))
            wanted += FEWEST_TELLING;
    return point_attempts(point) >= (wanted < 2 * RAREST_KIND ? wanted : 2 * RAREST_KIND);
}
