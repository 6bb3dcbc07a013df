#include "report/selection.h"

#include <math.h>
#include <stdlib.h>

const SweepSummary *select_sweep(const Summary *summary, size_t index) {
    if (index < summary->sweep_count)
        return &summary->sweeps[index];
    return index == summary->sweep_count ? summary->reference : NULL;
}

size_t select_sweep_count(const Summary *summary) {
    return summary->sweep_count + (summary->reference != NULL);
}

static bool is_kept(size_t index, size_t count, size_t limit) {
    if (count <= limit || index == 0)
        return true;
    return index * (limit - 1) / (count - 1) != (index - 1) * (limit - 1) / (count - 1);
}

Indices select_evenly(Pool *pool, size_t count, size_t limit) {
    Indices kept = {0};
    for (size_t i = 0; i < count; i++)
        if (is_kept(i, count, limit))
            *POOL_APPEND(pool, kept.items, kept.count) = i;
    return kept;
}

Indices select_points(Pool *pool, const SweepSummary *sweep, size_t limit) {
    Indices kept = {0};
    for (size_t i = 0; i < sweep->point_count; i++) {
        const double n = sweep->points[i].point->n;
        if (is_kept(i, sweep->point_count, limit) || n == sweep_binding(sweep)->ceiling.last_within_n ||
            n == sweep_binding(sweep)->ceiling.first_over_n)
            *POOL_APPEND(pool, kept.items, kept.count) = i;
    }
    return kept;
}

static int costliest_first(const void *left, const void *right, void *context) {
    const SystemSummary *systems = context;
    const size_t a = *(const size_t *)left;
    const size_t b = *(const size_t *)right;
    const double difference = fmax(systems[b].share, 0) - fmax(systems[a].share, 0);
    if (difference != 0)
        return difference > 0 ? 1 : -1;
    return (a > b) - (a < b);
}

Indices select_systems(Pool *pool, const SweepSummary *sweep, size_t limit) {
    Indices order = select_evenly(pool, sweep->system_count, sweep->system_count);
    if (order.count > 0)
        qsort_r(order.items, order.count, sizeof *order.items, costliest_first, sweep->systems);
    order.count = order.count < limit ? order.count : limit;
    return order;
}

static double cost_at(const SweepSummary *sweep, const SystemSummary *system) {
    for (size_t i = 0; i < sweep->point_count; i++)
        if (sweep->points[i].point->n == sweep->at.n && !isnan(system->min[i]))
            return system->min[i];
    const bool can_predict = !isnan(sweep->at.n) && system->fit.quality != FIT_TOO_FEW_POINTS;
    return can_predict ? fit_predict(&system->fit, sweep->at.n).value : NAN;
}

double select_share_at(const SweepSummary *sweep, const SystemSummary *system) {
    return cost_at(sweep, system) / sweep->at.cost.value;
}

bool select_system_matters(const SweepSummary *sweep, const SystemSummary *system) {
    static const double least_share = 0.02;
    return !(system->share < least_share) || select_share_at(sweep, system) >= least_share ||
           system == sweep->driving_system;
}
