#include "measure/ladder.h"

#include "analyse/claims/verdict.h"
#include "analyse/fit/fit.h"
#include "analyse/thresholds.h"
#include "analyse/track.h"
#include "plan/plan.h"

#include <math.h>

static double budget_load(const Run *run, const Point *point) {
    const double load =
        fmax(point_cost(point, THE_WHOLE).high / run_budget_s(run),
             point_cost(point, THE_METRIC(METRIC_MEMORY)).high / run->plan.budget.limits[METRIC_MEMORY]);
    const bool is_over =
        point_overall_verdict(run, point, point_verdict(run, point, run_budget_s(run))) == VERDICT_OVER;
    return load > 1 && !is_over ? 1 : load;
}

Ladder ladder_of_budget(const Session *session, const Sweep *sweep, double precision) {
    const SweepPath *own = plan_path_of(session->job, sweep);
    return (Ladder){session->run, sweep, &own->path, own->scales, precision, budget_load};
}

static double load_of(const Ladder *ladder, const Point *point) {
    return point ? ladder->load(ladder->run, point) : NAN;
}

Bracket ladder_bracket(const Ladder *ladder) {
    Bracket bracket = {0};
    Point *const end = ladder->sweep->points + ladder->sweep->point_count;
    for (Point *point = ladder->sweep->points; point < end; point++) {
        const double load = load_of(ladder, point);
        bracket.tried += point_attempts(point) > 0;
        bracket.has_failure |= point_verdict(ladder->run, point, run_budget_s(ladder->run)) == VERDICT_FAILED;
        bracket.has_failure |= point->no_room_count > 0 && !(load > 1);
        if (load > 1 && (!bracket.over || point->n < bracket.over->n))
            bracket.over = point;
    }
    for (Point *point = ladder->sweep->points; point < end; point++)
        if (load_of(ladder, point) <= 1 && (!bracket.over || point->n < bracket.over->n) &&
            (!bracket.below || point->n > bracket.below->n))
            bracket.below = point;
    const bool is_over_nearer = load_of(ladder, bracket.over) * load_of(ladder, bracket.below) < 1;
    bracket.nearer = is_over_nearer ? bracket.over : bracket.below;
    return bracket;
}

/* The loads that are known, in order of n, as far as the first that is over. */
static size_t list_loads(Pool *pool, const Ladder *ladder, const Point *over, CurvePoint **loads) {
    size_t count = 0;
    FOR_EACH (const Point, point, ladder->sweep->points, ladder->sweep->point_count)
        if (isfinite(load_of(ladder, point)) && (!over || point->n <= over->n))
            *POOL_APPEND(pool, *loads, count) = (CurvePoint){.n = point->n, .least = load_of(ladder, point)};
    if (count > 0)
        curve_sort(*loads, count);
    return count;
}

/* The n that gives the legal size nearest to `size`, strictly between the two others; NaN if there is none.
 */
static double legal_n(const Path *path, double low, double size, double high) {
    const char *name = path_find(path, ACTUAL_N) ? ACTUAL_N : "n";
    const double n =
        fmax(path_first_reaching(path, name, low + 1),
             fmin(path_first_reaching(path, name, high) - 1, path_solve(path, name, size, size)));
    return path_actual_n(path, n) > low && path_actual_n(path, n) < high ? n : NAN;
}

/* The fitted curve gives the shape, and the point nearest the limit the level. With no smooth curve, the last
 * two loads give both. */
static double likely_crossing(Pool *pool, const CurvePoint *loads, size_t count, CurvePoint nearest) {
    if (count < 2)
        return NAN;
    const Fit fit = fit_curve(pool, loads, count);
    if (fit.quality != FIT_TOO_FEW_POINTS && fit.cliff_count == 0)
        return fit_solve(&fit, fit_predict(&fit, nearest.n).value / nearest.least).value;
    const CurvePoint *last = &loads[count - 2];
    return last[1].least > last->least
               ? track_blend(last->n, last[1].n, track_share(last->least, last[1].least, 1))
               : NAN;
}

/* The size to probe, if the crossing seems to lie below `high`; otherwise NaN. */
static double aim(const Ladder *ladder, const Bracket *bracket, double high) {
    Pool pool = {0};
    CurvePoint *loads = NULL;
    const size_t count = list_loads(&pool, ladder, bracket->over, &loads);
    const double crossing =
        likely_crossing(&pool, loads, count,
                        (CurvePoint){.n = bracket->nearer->n, .least = load_of(ladder, bracket->nearer)});
    /* Each probe that falls just short makes the next bolder, so that a flat stretch cannot stall. */
    double near_misses = 0;
    for (size_t i = 0; i < count; i++)
        near_misses += loads[i].least <= 1 && loads[i].least * CLEARLY_MORE > 1;
    pool_free(&pool);
    const double step = pow(ladder->precision, fmax(1, exp2(near_misses - FEWEST_TELLING)));
    /* A probe goes to one side of the crossing, so that two can enclose it. */
    const double side = cbrt(ladder->precision);
    if (!(crossing < high))
        return NAN;
    if (crossing * side < bracket->below->n * step)
        return floor(bracket->below->n * step);
    return bracket->over && crossing / side > high / step ? ceil(high / step) : round(crossing / side);
}

double ladder_next_n(const Ladder *ladder) {
    const Bracket bracket = ladder_bracket(ladder);
    if (bracket.has_failure || !bracket.below)
        return bracket.tried == 0 ? ladder->rungs.items[0] : NAN;
    const double low = bracket.below->n;
    if (bracket.over) {
        const double high = bracket.over->n;
        /* If only one size is left between them, it makes the answer exact. */
        if (high <= low * ladder->precision && high != low + 2)
            return NAN;
        const double size = aim(ladder, &bracket, high);
        return legal_n(ladder->path, low, size > low && size < high ? size : round(sqrt(low * high)), high);
    }
    FOR_EACH (const double, rung, ladder->rungs.items, ladder->rungs.count) {
        const double high = path_actual_n(ladder->path, *rung);
        if (high <= low)
            continue;
        const double size = aim(ladder, &bracket, high);
        return size < high ? fmin(*rung, legal_n(ladder->path, low, size, high)) : *rung;
    }
    return NAN;
}

double ladder_gap_n(const Ladder *ladder, bool may_descend) {
    Pool pool = {0};
    CurvePoint *loads = NULL;
    const Point *over = ladder_bracket(ladder).over;
    const size_t count = list_loads(&pool, ladder, over, &loads);
    const double smallest = count > 0 ? loads->n : over ? over->n : NAN;
    double widest = may_descend ? SCALES_OPEN_STEP : SIZES_APART * SIZES_APART;
    double n = may_descend ? legal_n(ladder->path, 1, round(smallest / 2), smallest) : NAN;
    for (size_t i = 1; i < count && loads[i].least <= FAR_MORE; i++) {
        const double low = loads[i - 1].n;
        const double high = loads[i].n;
        /* Of gaps that are about as wide, the one nearer the limit matters more. */
        if (high / low * SAME_WITHIN >= widest) {
            widest = fmax(widest, high / low);
            n = legal_n(ladder->path, low, round(sqrt(low * high)), high);
        }
    }
    pool_free(&pool);
    return n;
}
