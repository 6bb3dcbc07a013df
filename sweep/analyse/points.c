#include "analyse/points.h"

#include <math.h>
#include <stdlib.h>

#define NOISY_MEAN_OVER_MINIMUM 1.2

PointSummary point_summarise(const Run *run, const Point *point) {
    PointSummary summary = {.point = point,
                            .verdict = point_verdict(run, point, run->budget.time_s),
                            .min_s = NAN,
                            .mean_s = NAN,
                            .local_slope = NAN};
    if (summary.verdict == VERDICT_FAILED || point->total.count == 0)
        return summary;
    summary.min_s = point->total.min_s;
    summary.mean_s = isnan(point->stated_mean_s) ? series_mean_s(&point->total) : point->stated_mean_s;
    summary.is_noisy = summary.min_s > 0 && summary.mean_s > NOISY_MEAN_OVER_MINIMUM * summary.min_s;
    return summary;
}

static int by_n(const void *a, const void *b) {
    const Point *first = ((const PointSummary *)a)->point;
    const Point *second = ((const PointSummary *)b)->point;
    if (first->n != second->n)
        return first->n < second->n ? -1 : 1;
    return (first > second) - (first < second);
}

static void add_local_slopes(SweepSummary *summary) {
    const PointSummary *previous = NULL;
    for (size_t i = 0; i < summary->point_count; i++) {
        PointSummary *point = &summary->points[i];
        if (!(point->min_s > 0 && point->point->n > 0))
            continue;
        if (previous && previous->point->n < point->point->n)
            point->local_slope =
                log(point->min_s / previous->min_s) / log(point->point->n / previous->point->n);
        previous = point;
    }
}

typedef enum { COST_TOTAL, COST_UNIMPEDED, COST_MEMORY, COST_SYSTEM } Cost;

static CurvePoint cost_at(const Point *point, Cost cost, size_t system) {
    if (cost == COST_MEMORY)
        return (CurvePoint){.n = point->n, .least = point->max_rss_bytes};
    if (cost == COST_UNIMPEDED)
        return (CurvePoint){.n = point->n, .least = point->total.unimpeded_min_s};
    const Series *series = cost == COST_TOTAL ? &point->total : point_system(point, system);
    return (CurvePoint){point->n, series->count > 0 ? series->min_s : NAN, series->seconds, series->count};
}

static Fit fit_cost(Pool *pool, const SweepSummary *summary, Cost cost, size_t system) {
    Pool scratch = {0};
    CurvePoint *curve = pool_alloc(&scratch, summary->point_count, sizeof *curve);
    size_t count = 0;
    for (size_t i = 0; i < summary->point_count; i++) {
        const CurvePoint next = cost_at(summary->points[i].point, cost, system);
        if (isnan(summary->points[i].min_s) || !(next.least > 0))
            continue;
        /* Under actual_n, two points can turn out to be of one size. */
        if (count == 0 || curve[count - 1].n < next.n)
            curve[count++] = next;
        else if (next.least < curve[count - 1].least)
            curve[count - 1] = next;
    }
    const Fit fit = fit_curve(pool, curve, count);
    pool_free(&scratch);
    return fit;
}

static SystemSummary summarise_system(Pool *pool, const SweepSummary *summary, size_t index) {
    SystemSummary system = {.name = summary->sweep->systems.items[index],
                            .min_s = pool_alloc(pool, summary->point_count, sizeof(double)),
                            .mean_s = pool_alloc(pool, summary->point_count, sizeof(double)),
                            .share = NAN,
                            .fit = fit_cost(pool, summary, COST_SYSTEM, index)};
    for (size_t i = 0; i < summary->point_count; i++) {
        const Series *series = point_system(summary->points[i].point, index);
        const bool is_known = series->count > 0 && !isnan(summary->points[i].min_s);
        system.min_s[i] = is_known ? series->min_s : NAN;
        system.mean_s[i] = is_known ? series_mean_s(series) : NAN;
    }
    return system;
}

SweepSummary points_summarise(Pool *pool, const Run *run, const Sweep *sweep) {
    SweepSummary summary = {.sweep = sweep,
                            .points = pool_alloc(pool, sweep->point_count, sizeof(PointSummary)),
                            .point_count = sweep->point_count,
                            .systems = pool_alloc(pool, sweep->systems.count, sizeof(SystemSummary)),
                            .system_count = sweep->systems.count};
    for (size_t i = 0; i < sweep->point_count; i++)
        summary.points[i] = point_summarise(run, &sweep->points[i]);
    qsort(summary.points, summary.point_count, sizeof *summary.points, by_n);
    add_local_slopes(&summary);
    for (size_t i = 0; i < summary.system_count; i++)
        summary.systems[i] = summarise_system(pool, &summary, i);
    summary.fit = fit_cost(pool, &summary, COST_TOTAL, 0);
    summary.memory_fit = fit_cost(pool, &summary, COST_MEMORY, 0);
    return summary;
}

Track points_minima(Pool *pool, const SweepSummary *summary) {
    Track minima = track_with_room(pool, summary->point_count);
    for (size_t i = 0; i < summary->point_count; i++)
        track_add(&minima, summary->points[i].point->n, summary->points[i].min_s);
    return minima;
}

Fit points_fit_unimpeded(Pool *pool, const SweepSummary *summary) {
    return fit_cost(pool, summary, COST_UNIMPEDED, 0);
}
