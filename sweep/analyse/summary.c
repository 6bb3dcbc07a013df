#include "analyse/summary.h"

#include "analyse/ages.h"
#include "analyse/axis/axis.h"
#include "analyse/causes.h"
#include "analyse/claims/claims.h"
#include "analyse/crossing.h"
#include "analyse/forecast.h"
#include "analyse/frames.h"
#include "analyse/grid.h"
#include "analyse/knobs.h"
#include "analyse/memory.h"
#include "analyse/points.h"
#include "analyse/scaling/study.h"
#include "analyse/steepness.h"
#include "profile/profilers.h"

/* A count meets no budget, so it has no ceiling; and its functions foresee more than its total does. */
static void read_functions(Pool *pool, const Plan *plan, SweepSummary *summary) {
    const double at = plan->budget.at;
    const Profiler *profiler = profilers_find(plan->profiler);
    const Point **counted = pool_alloc(pool, summary->point_count, sizeof(const Point *));
    size_t count = 0;
    FOR_EACH (const PointSummary, point, summary->points, summary->point_count)
        if (!isnan(point->min) && (count == 0 || counted[count - 1]->n < point->point->n))
            counted[count++] =
                point->point->seeds.by_mean ? point->point : point_worst_seed(point->point, THE_WHOLE);
    summary->functions = functions_read(pool, counted, count, at, profiler && profiler->runtime.has_jit);
    if (summary->functions.has_growth && summary->functions.count > 0)
        fit_take_exponent(&summary->fit, summary->functions.exponent);
    Run unbudgeted = run_blank(RUN_SWEEP);
    unbudgeted.plan.budget.at = at;
    crossing_read(&unbudgeted, summary);
    if (count > 0 && summary->functions.count > 0 && at > counted[count - 1]->n)
        summary->at.cost = (Estimate){functions_total_at(&summary->functions, at), NAN, NAN};
}

/* The fit, or where too few sizes were measured for one, the forecast by which the size was skipped. */
static void predict_skipped(const Run *run, SweepSummary *summary) {
    const bool has_skipped =
        run->plan.skips_sizes && run->results.is_complete && summary->sweep->kind == SWEEP_CURVE;
    FOR_EACH (PointSummary, point, summary->points, summary->point_count) {
        if (!has_skipped || point->verdict != VERDICT_SKIPPED || point->point->no_room_count > 0 ||
            point_is_out_of_reach(summary->sweep, point->point))
            continue;
        const LocalPower power = forecast_power(summary->sweep, point->point->n);
        const double fitted = fit_predict(&summary->fit, point->point->n).value;
        point->predicted = fitted >= power.top.cost ? fitted : local_power_cost(power, point->point->n);
    }
}

static SweepSummary summarise_sweep(Pool *pool, const Run *run, const Sweep *sweep) {
    SweepSummary summary = points_summarise(pool, run, sweep);
    if (metrics[sweep->metric].is_profiled) {
        read_functions(pool, &run->plan, &summary);
        summary.unaccounted = memory_unaccounted(&summary);
        return summary;
    }
    crossing_read(run, &summary);
    summary.memory = pool_alloc(pool, 1, sizeof *summary.memory);
    *summary.memory = points_summarise(pool, run, memory_sweep(pool, sweep));
    crossing_read(run, summary.memory);
    if (sweep_is_study(sweep) || summary.is_falling)
        return summary;
    ages_read(run, &summary);
    predict_skipped(run, &summary);
    summary.dropped_frame = frames_find_dropped(run, &summary);
    causes_find_binding(&summary);
    summary.driving_system = steepness_driving_system(&summary, run->plan.budget.at);
    causes_find_cache_bends(pool, &run->provenance.machine, &summary);
    return summary;
}

/* The reference is only evidence: its time cap is no failure, and a point that it loses fails nothing. */
static void add_failures(Pool *pool, Summary *summary, const Sweep *sweep) {
    const bool is_reference = sweep->kind == SWEEP_REFERENCE;
    FOR_EACH (const Point, point, sweep->points, sweep->point_count) {
        if (point_verdict(summary->run, point, run_budget_s(summary->run)) != VERDICT_FAILED ||
            (is_reference && point->failed_count == 0))
            continue;
        *POOL_APPEND(pool, summary->failures, summary->failure_count) = (Failure){sweep, point};
        summary->failed_points += !is_reference;
    }
}

/* Of the sweeps on production's path, the one that was measured furthest. */
static const SweepSummary *find_production(const Summary *summary) {
    const SweepSummary *best = NULL;
    FOR_EACH (const SweepSummary, sweep, summary->sweeps, summary->sweep_count)
        if (sweep->axis.status == AXIS_MATCHES && (!best || sweep->fit.high_n > best->fit.high_n))
            best = sweep;
    return best ? best : summary->reference;
}

static Verdict overall_verdict(const Summary *summary) {
    if (summary->gate)
        return summary->gate->verdict;
    if (summary->production)
        return summary->production->verdict;
    return summary->sweep_count == 1 ? summary->sweeps->verdict : VERDICT_NONE;
}

static void add_studies(Pool *pool, Summary *summary) {
    const Results *results = &summary->run->results;
    for (size_t i = 0; i < results->sweep_count; i++) {
        if (!sweep_is_study(&results->sweeps[i]))
            continue;
        SweepSummary *sweep = &summary->sweeps[summary->sweep_count + summary->study_count];
        *sweep = summarise_sweep(pool, summary->run, &results->sweeps[i]);
        *POOL_APPEND(pool, summary->studies, summary->study_count) = study_read(pool, summary->run, sweep);
    }
}

const Summary *summarise(Pool *pool, const Run *run) {
    Summary *summary = pool_alloc(pool, 1, sizeof *summary);
    SweepSummary *reference = NULL;
    summary->run = run;
    summary->sweeps = pool_alloc(pool, run->results.sweep_count, sizeof *summary->sweeps);
    if (run->plan.kind == RUN_KNOBS && run->results.sweep_count > 0) {
        knobs_summarise(pool, summary);
        /* A value that the target rejects costs only its knob. */
        if (!summary->knobs->centre)
            add_failures(pool, summary, run->results.sweeps);
        return summary;
    }
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        const Sweep *sweep = &run->results.sweeps[i];
        add_failures(pool, summary, sweep);
        if (sweep->kind == SWEEP_REFERENCE)
            *(reference = pool_alloc(pool, 1, sizeof *reference)) = summarise_sweep(pool, run, sweep);
        else if (sweep->kind == SWEEP_GRID)
            *POOL_APPEND(pool, summary->grids, summary->grid_count) = grid_summarise(pool, run, sweep);
        else if (!sweep_is_study(sweep))
            summary->sweeps[summary->sweep_count++] = summarise_sweep(pool, run, sweep);
    }
    axis_check_all(pool, run, summary->sweeps, summary->sweep_count, reference);
    for (size_t i = 0; i < summary->sweep_count; i++) {
        if (summary->sweeps[i].axis.status == AXIS_DIFFERS)
            summary->sweeps[i].at.verdict = VERDICT_NONE;
        memory_weigh(run, &summary->sweeps[i]);
    }
    if (reference)
        memory_weigh(run, reference);
    summary->reference = reference;
    summary->production = find_production(summary);
    add_studies(pool, summary);
    if (run->plan.kind == RUN_GATE)
        summary->gate = claims_judge(pool, summary);
    summary->verdict = overall_verdict(summary);
    return summary;
}
