#include "analyse/points.h"

#include "analyse/claims/verdict.h"
#include "analyse/scaling/falling.h"
#include "analyse/thresholds.h"

#include <stdlib.h>

/* A mean or a minimum this many times its lower bound has been disturbed enough to say so. */
#define DISTURBED 1.2

/* What timers leave over, up to this share of the whole, may be only their rounding. */
#define TIMERS_ROUNDING 0.001

PointSummary point_summarise(const Run *run, const Point *point) {
    const Cost cost = point_cost(point, THE_WHOLE);
    const double limit = run->plan.budget.limits[cost.metric];
    PointSummary summary = {.point = point,
                            .cost = cost,
                            .verdict = point_verdict(run, point, limit),
                            .min = NAN,
                            .mean = NAN,
                            .local_slope = NAN,
                            .lost_share = NAN};
    summary.overall = point_overall_verdict(run, point, summary.verdict);
    if (summary.verdict == VERDICT_FAILED || cost.count == 0)
        return summary;
    summary.min = cost.value;
    summary.mean = metrics[cost.metric].estimator == ESTIMATOR_PEAK ? NAN : cost.mean;
    summary.is_noisy = cost.value > 0 && cost.mean > DISTURBED * cost.value;
    summary.is_impeded = cost.value > DISTURBED * cost.low;
    summary.passes_by_bound = verdict_is_within(summary.verdict) && cost_passes_by_bound(&cost, limit);
    double all_s = 0;
    for (size_t i = 0; i < point->total.count; i++)
        all_s += point->total.values[i];
    if (cost.metric == METRIC_TIME)
        summary.lost_share = point->lost_s > 0 ? point->lost_s / all_s : point->lost_s;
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

typedef CurvePoint Reader(double n, const Cost *cost);

static Fit fit_part(Pool *pool, const SweepSummary *summary, Part part, Reader *read) {
    Pool scratch = {0};
    CurvePoint *curve = pool_alloc(&scratch, summary->point_count, sizeof *curve);
    const bool grows = !sweep_is_study(summary->sweep) && !summary->is_falling;
    size_t count = 0;
    for (size_t i = 0; grows && i < summary->point_count; i++) {
        const Point *point = summary->points[i].point;
        const Cost cost = point_cost(point, part);
        CurvePoint next = read(point->n, &cost);
        /* A small system may have borne all of any loss, which says nothing of whether it did. */
        next.low = part.kind == PART_SYSTEM ? 0 : next.low;
        if (isnan(summary->points[i].min) || !(next.least > 0))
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

static CurvePoint lows_of(double n, const Cost *cost) {
    const CurvePoint point = curve_point_of(n, cost);
    size_t doubtful = 0;
    for (size_t i = 0; i < point.sample_count; i++)
        doubtful += SAME_WITHIN * cost->lows[i] < cost->highs[i];
    return doubtful > 0 && 2 * doubtful >= point.sample_count ? (CurvePoint){.n = n, .least = point.low}
                                                              : point;
}

Fit points_fit_lows(Pool *pool, const SweepSummary *summary) {
    return fit_part(pool, summary, THE_WHOLE, lows_of);
}

static SystemSummary summarise_system(Pool *pool, const Plan *plan, const SweepSummary *summary,
                                      size_t index) {
    const Part part = part_named(plan, summary->sweep, summary->sweep->systems.items[index]);
    SystemSummary system = {.name = summary->sweep->systems.items[index],
                            .index = index,
                            .min = pool_alloc(pool, summary->point_count, sizeof(double)),
                            .mean = pool_alloc(pool, summary->point_count, sizeof(double)),
                            .share = NAN,
                            .fit = fit_part(pool, summary, part, curve_point_of)};
    for (size_t i = 0; i < summary->point_count; i++) {
        const Cost cost = point_cost(summary->points[i].point, part);
        system.min[i] = isnan(summary->points[i].min) ? NAN : cost.value;
        system.mean[i] = isnan(summary->points[i].min) ? NAN : cost.mean;
    }
    return system;
}

static bool is_a_part(const Sweep *sweep, size_t system) {
    if (!text_equal(sweep->systems.items[system], OTHER_SYSTEM))
        return true;
    FOR_EACH (const Point, point, sweep->points, sweep->point_count)
        if (point_cost(point, THE_SYSTEM(system)).value >
            TIMERS_ROUNDING * point_cost(point, THE_WHOLE).value)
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
    summary.is_falling = sweep->metric != METRIC_MEMORY && falling_curve(run, &summary);
    for (size_t i = 0; i < sweep->systems.count; i++) {
        if (is_a_part(sweep, i))
            summary.systems[summary.system_count++] = summarise_system(pool, &run->plan, &summary, i);
    }
    summary.fit = fit_part(pool, &summary, THE_WHOLE, curve_point_of);
    if (sweep->metric == METRIC_MEMORY)
        return summary;
    /* The curve goes through what was surely lost, and the exponent's bounds allow for all that may have
     * been. */
    const Estimate lows = points_fit_lows(pool, &summary).exponent;
    summary.fit.exponent.low = fmin(summary.fit.exponent.low, lows.low);
    summary.fit.exponent.high = fmax(summary.fit.exponent.high, lows.high);
    return summary;
}

bool points_is_set_aside(const SweepSummary *summary, double n) {
    for (size_t i = 0; i < summary->fit.disturbed_count; i++)
        if (summary->fit.disturbed_n[i] == n)
            return true;
    return false;
}

Track points_minima(Pool *pool, const SweepSummary *summary) {
    Track minima = track_with_room(pool, summary->point_count);
    for (size_t i = 0; i < summary->point_count; i++)
        track_add(&minima, summary->points[i].point->n, summary->points[i].min);
    return minima;
}
