#include "analyse/summary.h"

#include "analyse/axis/axis.h"
#include "analyse/causes.h"
#include "analyse/claims/claims.h"
#include "analyse/crossing.h"
#include "analyse/grid.h"
#include "analyse/points.h"

static SweepSummary summarise_sweep(Pool *pool, const Run *run, const Sweep *sweep) {
    SweepSummary summary = points_summarise(pool, run, sweep);
    crossing_read(run, &summary);
    causes_find_binding(&summary);
    causes_find_cache_bends(pool, &run->provenance.machine, &summary);
    return summary;
}

static size_t count_failed_points(const Run *run, const Sweep *sweep) {
    size_t count = 0;
    for (size_t i = 0; i < sweep->point_count; i++)
        count += point_verdict(run, &sweep->points[i], run_budget_s(run)) == VERDICT_FAILED;
    return count;
}

const Summary *summarise(Pool *pool, const Run *run) {
    Summary *summary = pool_alloc(pool, 1, sizeof *summary);
    SweepSummary *reference = NULL;
    summary->run = run;
    summary->sweeps = pool_alloc(pool, run->results.sweep_count, sizeof *summary->sweeps);
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        const Sweep *sweep = &run->results.sweeps[i];
        if (sweep->kind == SWEEP_REFERENCE) {
            /* It is only evidence, taken under a time cap, so a point that it loses fails nothing. */
            reference = pool_alloc(pool, 1, sizeof *reference);
            *reference = summarise_sweep(pool, run, sweep);
            continue;
        }
        summary->failed_points += count_failed_points(run, sweep);
        if (sweep->kind == SWEEP_GRID)
            *POOL_APPEND(pool, summary->grids, summary->grid_count) = grid_summarise(pool, run, sweep);
        else
            summary->sweeps[summary->sweep_count++] = summarise_sweep(pool, run, sweep);
    }
    axis_check_all(pool, run, summary->sweeps, summary->sweep_count, reference);
    summary->reference = reference;
    if (run->plan.kind == RUN_GATE)
        summary->gate = claims_judge(pool, run, summary->sweeps, summary->sweep_count);
    return summary;
}
