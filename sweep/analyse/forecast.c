#include "analyse/forecast.h"

#include "analyse/fit/curve.h"
#include "analyse/track.h"

#include <math.h>

/* Between closer sizes, noise would swamp the slope. */
static const double least_step = 1.3;

/* A point this close to the budget fixes the crossing. */
static const double near_budget = 1.3;

static SizeCost largest_below(double n, const void *items, size_t count,
                              SizeCost (*item)(const void *items, size_t index)) {
    SizeCost largest = {0, NAN};
    for (size_t i = 0; i < count; i++) {
        const SizeCost next = item(items, i);
        if (next.n < n && next.n > largest.n && next.cost > 0)
            largest = next;
    }
    return largest;
}

LocalPower local_power_below(double n, const void *items, size_t count,
                             SizeCost (*item)(const void *items, size_t index)) {
    const SizeCost top = largest_below(n, items, count, item);
    const SizeCost lower = largest_below(top.n / least_step, items, count, item);
    return (LocalPower){top,
                        isnan(lower.cost) ? NAN : fmax(0, log(top.cost / lower.cost) / log(top.n / lower.n))};
}

double local_power_cost(LocalPower power, double n) {
    return power.exponent > 0 ? power.top.cost * pow(n / power.top.n, power.exponent) : power.top.cost;
}

double local_power_size(LocalPower power, double cost) {
    return power.exponent > 0 ? power.top.n * pow(cost / power.top.cost, 1 / power.exponent) : INFINITY;
}

/* The least that the point is known to cost, without lost time; NaN if it is not measured, or failed. */
static double forecast_known_cost(const Point *point) {
    if (point->failed_count > 0)
        return NAN;
    return point->total.count > 0 ? point->total.unimpeded : point->cut_unimpeded_s;
}

static SizeCost cost_of_point(const void *items, size_t index) {
    const Point *point = (const Point *)items + index;
    return (SizeCost){point->n, forecast_known_cost(point)};
}

LocalPower forecast_power(const Sweep *sweep, double n) {
    return local_power_below(n, sweep->points, sweep->point_count, cost_of_point);
}

/* The costs are in order of size, and the last is the first over budget. */
static double telling_size(const CurvePoint *costs, size_t count, double budget) {
    const CurvePoint within = costs[count - 2];
    const CurvePoint over = costs[count - 1];
    if (within.least * near_budget < budget && over.least > near_budget * budget)
        return track_blend(within.n, over.n, track_share(within.least, over.least, budget));
    double widest = least_step * least_step;
    double size = NAN;
    for (size_t i = 1; i < count && costs[i].least <= near_budget * near_budget * budget; i++) {
        /* Of gaps that are about as wide, the one nearer the budget matters more. */
        if (costs[i].n / costs[i - 1].n >= widest * 0.95) {
            widest = fmax(widest, costs[i].n / costs[i - 1].n);
            size = sqrt(costs[i].n * costs[i - 1].n);
        }
    }
    return size;
}

double forecast_telling_size(const Sweep *sweep, double budget) {
    Pool pool = {0};
    CurvePoint *costs = pool_alloc(&pool, sweep->point_count, sizeof *costs);
    size_t count = 0;
    for (size_t i = 0; i < sweep->point_count; i++)
        if (forecast_known_cost(&sweep->points[i]) > 0)
            costs[count++] =
                (CurvePoint){.n = sweep->points[i].n, .least = forecast_known_cost(&sweep->points[i])};
    curve_sort(costs, count);
    size_t within = 0;
    while (within < count && costs[within].least <= budget)
        within++;
    const double size = within > 0 && within < count ? telling_size(costs, within + 1, budget) : NAN;
    pool_free(&pool);
    return size;
}
