#include "measure/collapse.h"

#include "analyse/claims/work.h"
#include "analyse/estimate.h"
#include "analyse/seeds.h"
#include "analyse/thresholds.h"
#include "base/units.h"
#include "model/kinds.h"
#include "plan/plan.h"

/* A change of algorithm, or a size that suits the job, seldom saves this much. */
static const double least_fall = 4;

/* Where a process lands can move a briefer time by as much. */
static const double least_fall_s = 1e-4;

/* The costliest of the sizes well below `top`, if the cost has collapsed since; otherwise NULL. */
static Point *peak_before(const Sweep *sweep, const Point *top) {
    const Point *cheapest = NULL;
    Point *peak = NULL;
    FOR_EACH (Point, point, sweep->points, sweep->point_count) {
        const Cost cost = point_cost(point, THE_WHOLE);
        if (cost.count == 0 || point->failed_count > 0 || point->n * SIZES_APART > top->n)
            continue;
        peak = !peak || cost.low > point_cost(peak, THE_WHOLE).low ? point : peak;
        cheapest = !cheapest || cost.high < point_cost(cheapest, THE_WHOLE).high ? point : cheapest;
    }
    if (!peak)
        return NULL;
    const double top_s = point_cost(top, THE_WHOLE).high;
    return point_cost(peak, THE_WHOLE).low > fmax(least_fall * top_s, least_fall_s) &&
                   top_s <= FAR_MORE * point_cost(cheapest, THE_WHOLE).high
               ? peak
               : NULL;
}

static Point *largest_tried(const Sweep *sweep) {
    Point *top = NULL;
    FOR_EACH (Point, point, sweep->points, sweep->point_count)
        if (point_attempts(point) > 0 && point->failed_count == 0 && (!top || point->n > top->n))
            top = point;
    return top;
}

bool collapse_check(Session *session, Sweep *sweep, Error *error) {
    const bool is_open = scales_is_open(plan_path_of(session->job, sweep)->config->n.text);
    for (Point *top; (top = largest_tried(sweep));) {
        Point *peak = peak_before(sweep, top);
        /* Up to a given top, a time that falls from the start may be that of workers, as the report says. */
        if (!peak || (peak == sweep->points && !is_open) || work_of_point(peak) == WORK_DIFFERS)
            break;
        const char *detail = pool_format(
            session->pool,
            "the cost collapsed to %s, from %s at n = %s, so the job cannot have done its work. Look "
            "for an integer that overflows, or end the range sooner",
            units_time(point_cost(top, THE_WHOLE).value).text,
            units_time(point_cost(peak, THE_WHOLE).value).text, units_count(peak->n).text);
        /* A slow run or two may have been noise, and a few quick ones luck. */
        Point *unsure = point_repetitions(peak) < FEWEST_TELLING ? peak
                        : point_attempts(top) < RAREST_KIND      ? top
                                                                 : NULL;
        if (unsure ? !session_sample(session, sweep, unsure, PLAIN_ATTEMPT, KEEP_ALL, error)
                   : !session_fail_point(session, sweep, top, detail, error))
            return false;
    }
    return true;
}
