#include "analyse/scaling/falling.h"

#include "analyse/thresholds.h"

bool falling_curve(const Run *run, const SweepSummary *sweep) {
    const PointSummary *points = sweep->points;
    const size_t count = sweep->point_count;
    if (sweep->sweep->kind != SWEEP_CURVE || sweep_is_study(sweep->sweep) ||
        sweep->sweep->metric != METRIC_TIME || count < (run->plan.kind == RUN_IMPORTED ? 2 : FEWEST_TELLING))
        return false;
    const double first_s = points->cost.low;
    double least_s = INFINITY;
    for (size_t i = 1; i < count; i++) {
        if (i < FEWEST_TELLING && !(CLEARLY_MORE * points[i].min < points[i - 1].cost.low))
            return false;
        least_s = fmin(least_s, points[i].min);
    }
    /* Twice the workers halve the time, or a little better. */
    return first_s / points[1].min <= FAR_MORE * points[1].point->n / points->point->n &&
           FAR_MORE * least_s < first_s && !(points[count - 1].min > first_s);
}
