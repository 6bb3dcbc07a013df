#include "analyse/forecast.h"

#include "analyse/estimate.h"
#include "analyse/thresholds.h"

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
    const SizeCost lower = largest_below(top.n / SIZES_APART, items, count, item);
    return (LocalPower){top,
                        isnan(lower.cost) ? NAN : fmax(0, log(top.cost / lower.cost) / log(top.n / lower.n))};
}

double local_power_cost(LocalPower power, double n) {
    return power.exponent > 0 ? power.top.cost * pow(n / power.top.n, power.exponent) : power.top.cost;
}

/* The least that the point is known to cost, without lost time; NaN if it is not measured, or failed. */
static SizeCost cost_of_point(const void *items, size_t index) {
    const Point *point = (const Point *)items + index;
    const Cost cost = point_cost(point, THE_WHOLE);
    return (SizeCost){point->n, point->failed_count > 0 ? NAN : cost.count > 0 ? cost.high : cost.low};
}

LocalPower forecast_power(const Sweep *sweep, double n) {
    return local_power_below(n, sweep->points, sweep->point_count, cost_of_point);
}
