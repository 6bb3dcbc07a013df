#include "lessons/picture.h"

#include "analyse/stats.h"

#include <string.h>

static SweepSummary without_other_metrics(Pool *pool, SweepSummary sweep) {
    const PointSummary *measured = sweep.points;
    Point *points = pool_alloc(pool, sweep.point_count, sizeof *points);
    sweep.points = pool_alloc(pool, sweep.point_count, sizeof *sweep.points);
    for (size_t i = 0; i < sweep.point_count; i++) {
        points[i] = *measured[i].point;
        memset(points[i].others, 0, sizeof points[i].others);
        sweep.points[i] = measured[i];
        sweep.points[i].point = &points[i];
    }
    return sweep;
}

/* It has no fit and no ceiling, since it is no measurement. */
static SweepSummary guide_as_sweep(Pool *pool, const Trace *guide) {
    Sweep *sweep = pool_alloc(pool, 1, sizeof *sweep);
    sweep->name = guide->label;
    for (size_t i = 0; i < guide->dot_count; i++)
        (void)sweep_add_point(pool, sweep, guide->dots[i].x);
    PointSummary *points = pool_alloc(pool, guide->dot_count, sizeof *points);
    for (size_t i = 0; i < guide->dot_count; i++)
        points[i] = (PointSummary){.point = &sweep->points[i], .min = guide->dots[i].y, .mean = NAN};
    return (SweepSummary){.sweep = sweep,
                          .points = points,
                          .point_count = guide->dot_count,
                          .ceiling = {.place = CEILING_UNKNOWN, .n = UNKNOWN_ESTIMATE}};
}

const Summary *lesson_picture(Pool *pool, const Summary *summary, const Trace *guides, size_t guide_count) {
    Summary *picture = pool_alloc(pool, 1, sizeof *picture);
    picture->run = summary->run;
    for (size_t i = 0; i < summary->sweep_count; i++)
        *POOL_APPEND(pool, picture->sweeps, picture->sweep_count) =
            without_other_metrics(pool, summary->sweeps[i]);
    for (size_t i = 0; i < guide_count; i++)
        *POOL_APPEND(pool, picture->sweeps, picture->sweep_count) = guide_as_sweep(pool, &guides[i]);
    return picture;
}
