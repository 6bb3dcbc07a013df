#include "analyse/points.h"

#include "analyse/scaling/falling.h"

#include <math.h>
#include <stdlib.h>

#define NOISY_MEAN_OVER_MINIMUM 1.2
#define LEAST_OTHER_SHARE 0.001

PointSummary point_summarise(const Run *run, const Point *point) {
    PointSummary summary = {.point = point,
                            .verdict = point_verdict(run, point, run_budget_s(run)),
                            .min = NAN,
                            .mean = NAN,
                            .local_slope = NAN,
                            .lost_share = NAN};
    if (summary.verdict == VERDICT_FAILED || point->total.count == 0)
        return summary;
    summary.min = point->total.estimate;
    summary.mean = isnan(point->stated_mean_s) ? series_mean(&point->total) : point->stated_mean_s;
    summary.is_noisy = summary.min > 0 && summary.mean > NOISY_MEAN_OVER_MINIMUM * summary.min;
    if (point->total.metric == METRIC_TIME) {
        summary.lost_share =
            point->lost_s > 0 ? point->lost_s / (summary.mean * (double)point->total.count) : point->lost_s;
        summary.is_impeded = summary.min > NOISY_MEAN_OVER_MINIMUM * point->total.unimpeded;
    }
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
        if (!(point->min > 0 && point->point->n > 0))
            continue;
        if (previous)
            point->local_slope =
                track_slope_between(previous->point->n, previous->min, point->point->n, point->min);
        previous = point;
    }
}

size_t points_curve(const SweepSummary *summary, MetricId metric, size_t system, CurvePoint *curve) {
    size_t count = 0;
    for (size_t i = 0; i < summary->point_count; i++) {
        const Point *point = summary->points[i].point;
        const CurvePoint next = curve_point_of(point->n, system == NOT_FOUND ? point_whole(point, metric)
                                                                             : point_system(point, system));
        if (isnan(summary->points[i].min) || !(next.least > 0))
            continue;
        /* Under actual_n, two points can turn out to be of one size. */
        if (count == 0 || curve[count - 1].n < next.n)
            curve[count++] = next;
        else if (next.least < curve[count - 1].least)
            curve[count - 1] = next;
    }
    return count;
}

static Fit fit_cost(Pool *pool, const SweepSummary *summary, MetricId metric, size_t system) {
    Pool scratch = {0};
    CurvePoint *curve = pool_alloc(&scratch, summary->point_count, sizeof *curve);
    const bool grows = !sweep_is_study(summary->sweep) && !summary->is_falling;
    const Fit fit = fit_curve(pool, curve, grows ? points_curve(summary, metric, system, curve) : 0);
    pool_free(&scratch);
    return fit;
}

static SystemSummary summarise_system(Pool *pool, const SweepSummary *summary, size_t index) {
    SystemSummary system = {.name = summary->sweep->systems.items[index],
                            .index = index,
                            .min = pool_alloc(pool, summary->point_count, sizeof(double)),
                            .mean = pool_alloc(pool, summary->point_count, sizeof(double)),
                            .share = NAN,
                            .fit = fit_cost(pool, summary, summary->sweep->metric, index)};
    for (size_t i = 0; i < summary->point_count; i++) {
        const Series *series = point_system(summary->points[i].point, index);
        const bool is_known = series->count > 0 && !isnan(summary->points[i].min);
        system.min[i] = is_known ? series->estimate : NAN;
        system.mean[i] = is_known ? series_mean(series) : NAN;
    }
    return system;
}

/* What timers leave over may be only their rounding. */
static bool is_a_part(const Sweep *sweep, size_t system) {
    if (!text_equal(sweep->systems.items[system], OTHER_SYSTEM))
        return true;
    for (const Point *point = sweep->points; point < sweep->points + sweep->point_count; point++)
        if (series_estimate(point_system(point, system)) > LEAST_OTHER_SHARE * series_estimate(&point->total))
            return true;
    return false;
}

SweepSummary points_summarise(Pool *pool, const Run *run, const Sweep *sweep) {
    SweepSummary summary = {.sweep = sweep,
                            .points = pool_alloc(pool, sweep->point_count, sizeof(PointSummary)),
                            .point_count = sweep->point_count,
                            .systems = pool_alloc(pool, sweep->systems.count, sizeof(SystemSummary))};
    for (size_t i = 0; i < sweep->point_count; i++)
        summary.points[i] = point_summarise(run, &sweep->points[i]);
    qsort(summary.points, summary.point_count, sizeof *summary.points, by_n);
    add_local_slopes(&summary);
    summary.is_falling = falling_curve(run, &summary);
    for (size_t i = 0; i < sweep->systems.count; i++) {
        if (!is_a_part(sweep, i))
            continue;
        SystemSummary *system = &summary.systems[summary.system_count++];
        *system = summarise_system(pool, &summary, i);
        system->is_whole = text_equal(system->name, run->plan.clock);
    }
    for (MetricId metric = 0; metric < METRIC_COUNT; metric++)
        *(metric == sweep->metric ? &summary.fit : &summary.other_fits[metric]) =
            fit_cost(pool, &summary, metric, NOT_FOUND);
    return summary;
}

Track points_minima(Pool *pool, const SweepSummary *summary) {
    Track minima = track_with_room(pool, summary->point_count);
    for (size_t i = 0; i < summary->point_count; i++)
        track_add(&minima, summary->points[i].point->n, summary->points[i].min);
    return minima;
}
