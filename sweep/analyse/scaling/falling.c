#include "analyse/scaling/falling.h"

#include <math.h>

static const double least_step = 1.1;
static const double least_fall = 1.5;

bool falling_curve(const Run *run, const SweepSummary *sweep) {
    const PointSummary *points = sweep->points;
    const size_t count = sweep->point_count;
    if (sweep->sweep->kind != SWEEP_CURVE || sweep_is_study(sweep->sweep) ||
        sweep->sweep->metric != METRIC_TIME || count < (run->plan.kind == RUN_IMPORTED ? 2 : 3))
        return false;
    const double first_s = series_lowest(&points->point->total);
    double least_s = INFINITY;
    for (size_t i = 1; i < count; i++) {
        if (i < 3 && !(least_step * points[i].min < series_lowest(&points[i - 1].point->total)))
            return false;
        /* Twice the workers halve the time, or a little better. */
        if (i == 1 && first_s / points[i].min > least_fall * points[i].point->n / points->point->n)
            return false;
        least_s = fmin(least_s, points[i].min);
    }
    return least_fall * least_s < first_s && !(points[count - 1].min > first_s);
}
