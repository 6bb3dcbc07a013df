#include "measure/costly_seed.h"

#include "analyse/estimate.h"
#include "analyse/thresholds.h"

void costly_seed_keep(Pool *pool, const Sweep *sweep, Point *point, const Point *timed) {
    const Point *worst = point_worst_seed(timed, THE_WHOLE);
    const Point *usual = point > sweep->points ? point_find_seed(timed, *point[-1].seeds.names.items) : NULL;
    const bool stays =
        usual && CLEARLY_MORE * point_cost(usual, THE_WHOLE).high >= point_cost(worst, THE_WHOLE).high;
    point->seeds = (Seeds){0};
    /* A seed that failed is the one that ran last. */
    names_append(pool, &point->seeds.names, (timed->failed_count > 0 ? timed : stays ? usual : worst)->seed);
}

const char *costly_seed_note(Pool *pool, const Sweep *sweep) {
    Names choices = {0};
    Names seeds = {0};
    FOR_EACH (const Point, point, sweep->points, sweep->point_count) {
        names_add(pool, &seeds, *point->seeds.names.items);
        names_append(
            pool, &choices,
            pool_format(pool, "%s at n = %s", *point->seeds.names.items, units_count(point->n).text));
    }
    return pool_format(pool, "Of %zu seeds, a costly one was profiled: seed %s.", sweep->seeds.names.count,
                       names_join(pool, seeds.count > 1 ? &choices : &seeds, "; "));
}
