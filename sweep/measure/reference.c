#include "measure/reference.h"

#include "analyse/summary.h"
#include "analyse/thresholds.h"
#include "measure/rounds.h"
#include "plan/plan.h"

#include <math.h>

enum { POINTS_FROM_EACH_SWEEP = 7 };

static void add_scale(Pool *pool, Scales *scales, double n) {
    *POOL_APPEND(pool, scales->items, scales->count) = n;
}

/* Whether a matching sweep reaches this one's largest n, or shares at least half of its range. */
static bool is_covered(const Summary *summary, const SweepSummary *stray) {
    const double low = stray->points[0].point->n;
    const double high = stray->points[stray->point_count - 1].point->n;
    for (size_t i = 0; i < summary->sweep_count; i++) {
        const SweepSummary *other = &summary->sweeps[i];
        const double shared_low = fmax(low, other->points[0].point->n);
        const double shared_high = fmin(high, other->points[other->point_count - 1].point->n);
        if (other->axis.status == AXIS_MATCHES && shared_low <= shared_high &&
            (shared_high == high || shared_high / shared_low >= sqrt(high / low)))
            return true;
    }
    return false;
}

static void add_stray_scales(Pool *pool, const Summary *summary, Scales *scales) {
    for (size_t i = 0; i < summary->sweep_count; i++) {
        const SweepSummary *sweep = &summary->sweeps[i];
        /* A search is meant to be quick, so it asks only where nothing but a probe could show a wrong axis.
         */
        const bool is_wanted =
            summary->run->plan.kind == RUN_CEILING
                ? sweep->axis.status == AXIS_VARIANT && sweep->points[0].point->probes.count > 0
                : sweep->axis.status != AXIS_MATCHES;
        if (!is_wanted || is_covered(summary, sweep))
            continue;
        for (size_t step = 0; step < POINTS_FROM_EACH_SWEEP; step++)
            add_scale(pool, scales,
                      sweep->points[step * (sweep->point_count - 1) / (POINTS_FROM_EACH_SWEEP - 1)].point->n);
    }
}

/* A heat map needs production's path drawn across it, even where no sweep follows that path. */
static void add_grid_scales(Pool *pool, const Job *job, const GridSummary *grid, Scales *scales) {
    for (size_t axis = 0; axis < COUNT_OF(grid->axes) && scales->count == 0; axis++) {
        const char *name = grid->sweep->grid_axes[axis];
        const Definition *crossed = path_find(&job->production, name);
        for (size_t i = 0; crossed && crossed->value.follows_n && i < grid->axis_counts[axis]; i++)
            add_scale(pool, scales, path_first_reaching(&job->production, name, grid->axes[axis][i]));
    }
}

void reference_plan(Pool *pool, const Job *job, Run *run) {
    if (run_is_profiled(run) || !plan_can_run_production(pool, job))
        return;
    Pool scratch = {0};
    const Summary *summary = summarise(&scratch, run);
    Scales scales = {0};
    add_stray_scales(&scratch, summary, &scales);
    if (summary->sweep_count == 0 && summary->grid_count > 0)
        add_grid_scales(&scratch, job, &summary->grids[0], &scales);
    scales_normalise(&scales);
    if (scales.count > 0)
        plan_reference(pool, job, &scales, run);
    pool_free(&scratch);
}

bool reference_sample(Session *session, Sweep *sweep, size_t first, size_t count, Error *error) {
    const Plan *plan = &session->run->plan;
    const size_t repetitions = plan->kind == RUN_CEILING            ? 1
                               : plan->repetitions < FEWEST_TELLING ? plan->repetitions
                                                                    : FEWEST_TELLING;
    Slots slots = {0};
    for (size_t i = first; i < first + count; i++)
        slots_add(session->pool, &slots, session, sweep, &sweep->points[i]);
    return rounds_run_within(&slots, repetitions, session->job->config->measure.production_time.number,
                             error);
}
