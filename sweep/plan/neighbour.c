#include "plan/neighbour.h"

#include "plan/plan.h"

#include <math.h>

static const double furthest = 5;

/* The target may key what it keeps on any one of the values that grow. */
static bool shares_a_value(const Path *path, double n, const Point *point) {
    FOR_EACH (const Definition, definition, path->items, path->count)
        if (definition->is_passed && definition->value.follows_n &&
            path_number(path, definition->value.name, n) ==
                path_number(path, definition->value.name, point->nominal_n))
            return true;
    return false;
}

static bool shares_with_any(const Path *path, double n, const Sweep *sweep) {
    for (size_t i = 0; i < sweep->point_count; i++)
        if (shares_a_value(path, n, &sweep->points[i]))
            return true;
    return false;
}

static bool is_fresh(const Run *run, const Sweep *fresh, double n) {
    for (size_t i = 0; i < run->results.sweep_count; i++)
        if (sweep_has_size(&run->results.sweeps[i], n))
            return false;
    return !sweep_has_size(fresh, n);
}

Point *neighbour_plan(Pool *pool, const Job *job, const Run *run, const Sweep *sweep, const Point *point,
                      double step, Sweep *fresh) {
    const Path *path = plan_path_followed(job, sweep);
    if (sweep->kind == SWEEP_GRID || sweep->axis.kind != AXIS_OF_SIZE)
        return NULL;
    for (int steps = 1; pow(step, steps) <= furthest; steps++) {
        for (int side = -1; side <= 1; side += 2) {
            const double n = round(point->nominal_n * pow(step, side * steps));
            if (n < 1 || shares_a_value(path, n, point) || shares_with_any(path, n, fresh) ||
                !is_fresh(run, fresh, path_actual_n(path, n)))
                continue;
            Point *neighbour = plan_point(pool, job, path, fresh, n, &(Error){0});
            if (neighbour)
                return neighbour;
        }
    }
    return NULL;
}
