#include "analyse/scaling/production.h"

#include "analyse/axis/axis.h"
#include "analyse/thresholds.h"

/* The axis check reads a sweep along its sizes. */
static AxisCheck check_parameters(Pool *pool, const Run *run, const SweepSummary *study) {
    Sweep sweep = {.name = study->sweep->name};
    SweepSummary sized = {.sweep = &sweep,
                          .points = pool_alloc(pool, study->point_count, sizeof *sized.points)};
    for (size_t i = 0; i < study->point_count; i++) {
        Point *point = pool_alloc(pool, 1, sizeof *point);
        *point = *study->points[i].point;
        point->n = isnan(point->size) ? 1 : point->size;
        if (!isnan(point->size) || point->production.count > 0)
            sized.points[sized.point_count++] = (PointSummary){.point = point, .min = NAN};
    }
    axis_check_all(pool, run, &sized, 1, NULL);
    /* Those sizes and slopes are not along the study's own axis. */
    Departures *lists[] = {&sized.axis.parameters, &sized.axis.probes, &sized.axis.settings};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (Departure, each, lists[i]->items, lists[i]->count)
            each->n = each->exponent_here = each->exponent_in_production = NAN;
    return sized.axis;
}

AxisCheck production_check_study(Pool *pool, const Run *run, Study *study) {
    AxisCheck axis = check_parameters(pool, run, study->sweep);
    const Point *last = study->point_count > 0 ? study->points[study->point_count - 1].summary->point : NULL;
    study->load = last ? last->size / (study->is_weak ? last->n : 1) : NAN;
    study->production_load =
        isnan(study->load)
            ? NAN
            : run->plan.budget.at / (study->is_weak ? study->sweep->sweep->axis.production_workers : 1);
    /* A size that was asked for is production's, whatever the target rounds it to. */
    const double asked = last ? study->load * last->nominal_n / last->size : NAN;
    study->load_differs = fmin(fabs(log(study->load / study->production_load)),
                               fabs(log(asked / study->production_load))) > log(CLEARLY_MORE);
    if (study->load_differs) {
        axis.status = AXIS_DIFFERS;
        *POOL_APPEND(pool, axis.parameters.items, axis.parameters.count) =
            (Departure){study->is_weak ? "n for each worker" : "n",
                        DEPARTS_IN_LEVEL,
                        NAN,
                        {.number = study->load},
                        {.number = study->production_load},
                        NAN,
                        NAN};
    } else if (!isnan(study->load) && isnan(study->production_load) && axis.status == AXIS_MATCHES)
        axis.status = AXIS_UNCHECKED;
    return axis;
}
