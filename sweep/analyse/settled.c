#include "analyse/settled.h"

#include "analyse/fit/curve.h"
#include "analyse/thresholds.h"

bool point_is_settled(const Point *point) {
    const Cost cost = point_cost(point, THE_WHOLE);
    size_t witnesses = 0;
    for (size_t i = 0; i < cost.count; i++)
        witnesses += cost.values[i] <= SAME_WITHIN * fmin(cost.value, cost.lows[i]);
    return witnesses >= 2;
}

const bool *sweep_doubtful_points(Pool *pool, const Sweep *sweep) {
    CurvePoint *curve = pool_alloc(pool, sweep->point_count, sizeof *curve);
    size_t count = 0;
    FOR_EACH (const Point, point, sweep->points, sweep->point_count) {
        const Cost cost = point_cost(point, THE_WHOLE);
        curve[count] = curve_point_of(point->n, &cost);
        count += point->failed_count == 0 && curve_point_is_usable(&curve[count]);
    }
    curve_sort(curve, count);
    bool *is_doubtful = pool_alloc(pool, sweep->point_count, sizeof *is_doubtful);
    for (size_t i = 0; i < count; i++) {
        if (!curve_is_doubtful(curve, count, i))
            continue;
        for (size_t j = 0; j < sweep->point_count; j++)
            is_doubtful[j] |= sweep->points[j].n == curve[i].n;
    }
    return is_doubtful;
}
