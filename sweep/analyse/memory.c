#include "analyse/memory.h"

#include "analyse/claims/verdict.h"
#include "analyse/forecast.h"
#include "analyse/points.h"
#include "analyse/thresholds.h"

static Point point_in_memory(const Point *timed) {
    Point point = *timed;
    point.stand_in = NULL;
    point.total = *point_whole(timed, METRIC_MEMORY);
    point.system_count = point.cut_count = 0;
    point.timed_out = false;
    point.cut_s = timed->stopped_bytes;
    point.stated_mean_s = NAN;
    return point;
}

const Sweep *memory_sweep(Pool *pool, const Sweep *sweep) {
    Sweep *copy = pool_alloc(pool, 1, sizeof *copy);
    *copy = *sweep;
    copy->metric = METRIC_MEMORY;
    copy->systems = (Names){0};
    copy->points = pool_alloc(pool, sweep->point_count, sizeof *copy->points);
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Point *timed = &sweep->points[i];
        copy->points[i] = point_in_memory(timed);
        copy->points[i].by_seed = pool_alloc(pool, timed->seed_count, sizeof *timed);
        for (size_t seed = 0; seed < timed->seed_count; seed++)
            copy->points[i].by_seed[seed] = point_in_memory(&timed->by_seed[seed]);
    }
    return copy;
}

/* The ceiling, or else how far the curve is known to be within its limit. */
static double reach(const Ceiling *ceiling) {
    if (ceiling->place == CEILING_UNKNOWN)
        return fmax(0, ceiling->last_within_n);
    return ceiling->n.value > 0 ? ceiling->n.value : ceiling->place == CEILING_ABOVE_RANGE ? INFINITY : 0;
}

static bool comes_first(const Ceiling *a, const Ceiling *b) {
    return reach(a) == reach(b) ? !isnan(a->first_over_n) && !(b->first_over_n <= a->first_over_n)
                                : reach(a) < reach(b);
}

void memory_weigh(const Run *run, SweepSummary *sweep) {
    SweepSummary *memory = sweep->memory;
    sweep->verdict = sweep->at.verdict;
    if (!memory)
        return;
    const bool has_limit = !isnan(run_limit_of(run, memory->sweep));
    memory->axis.status = sweep->axis.status;
    if (sweep->axis.status == AXIS_DIFFERS)
        memory->at.verdict = VERDICT_NONE;
    sweep->verdict = verdict_of_both(run, sweep->at.verdict, memory->at.verdict);
    sweep->memory_binds =
        has_limit && (isnan(run_budget_s(run)) || comes_first(&memory->ceiling, &sweep->ceiling));
    const double machine_bytes = run->provenance.machine.memory_bytes;
    sweep->outgrows_machine = !has_limit && machine_bytes > 0 && memory->at.cost.value > machine_bytes;
    sweep->memory_is_suspect =
        (sweep->memory_binds && !verdict_is_within(memory->at.verdict) && memory->ceiling.n.value > 0) ||
        (memory->fit.quality != FIT_TOO_FEW_POINTS && memory->fit.quality != FIT_FLAT &&
         estimate_judge(memory->fit.exponent, 1 + MORE_THAN_LOG) == VERDICT_OVER);
}

double memory_foreseen_above(const Run *run, const Sweep *sweep, double n, double bytes) {
    if (sweep->metric != METRIC_TIME || sweep_is_study(sweep) || sweep->kind == SWEEP_GRID)
        return NAN;
    Pool pool = {0};
    const Sweep *memory = memory_sweep(&pool, sweep);
    /* Every size is warmed up before any has a sample. */
    FOR_EACH (Point, point, memory->points, memory->point_count)
        if (point->total.count == 0 && point->warm_up_bytes > 0)
            series_add(&pool, &point->total, point->warm_up_bytes);
    const LocalPower power = forecast_power(memory, n);
    double foreseen = power.exponent > 0 ? local_power_cost(power, n) : NAN;
    if (foreseen > bytes) {
        const Fit fit = points_summarise(&pool, run, memory).fit;
        foreseen = fit.quality == FIT_TOO_FEW_POINTS ? foreseen : fit_predict(&fit, n).value;
    }
    pool_free(&pool);
    return foreseen > bytes ? foreseen : NAN;
}

Unaccounted memory_unaccounted(const SweepSummary *heap) {
    for (size_t i = heap->point_count; heap->sweep->metric == METRIC_HEAP && i-- > 0;) {
        const PointSummary *point = &heap->points[i];
        const double resident = point_cost(point->point, THE_METRIC(METRIC_MEMORY)).value;
        if (resident > 0 && !isnan(point->min))
            return (Unaccounted){point->point, resident, fmax(0, 1 - point->min / resident)};
    }
    return (Unaccounted){0};
}
