#include "report/phrases/memory.h"

const char *phrase_memory_needed(Pool *pool, const Run *run, const SweepSummary *sweep, const char *subject) {
    if (!sweep->memory || (isnan(run_limit_of(run, sweep->memory->sweep)) && !sweep->outgrows_machine))
        return NULL;
    const char *needed = phrase_prediction(pool, run, sweep->memory).text;
    if (!needed)
        return NULL;
    const char *beyond = sweep->outgrows_machine
                             ? pool_format(pool, ", more than this machine's %s",
                                           units_bytes(run->provenance.machine.memory_bytes).text)
                             : "";
    return isfinite(sweep->at.cost.value)
               ? pool_format(pool, "Its peak memory there is %s%s.", needed, beyond)
               : pool_format(pool, "At %s = %s, the peak memory of %s is %s%s.", phrase_scale(sweep->sweep),
                             units_count(sweep->at.n).text, subject, needed, beyond);
}

const char *phrase_first_limit(Pool *pool, const Run *run, const SweepSummary *sweep) {
    if (!sweep->memory || isnan(run_budget_s(run)) || isnan(run_limit_of(run, sweep->memory->sweep)) ||
        !(phrase_ceiling_n(sweep_binding(sweep)).value > 0))
        return NULL;
    const char *other = phrase_ceiling_briefly(pool, sweep->memory_binds ? sweep : sweep->memory).text;
    return pool_format(pool, "%s binds first; the ceiling by %s alone is %s.",
                       sweep->memory_binds ? "Memory" : "Time", sweep->memory_binds ? "time" : "memory",
                       other ? other : "unknown");
}

const char *phrase_no_room(Pool *pool, const SweepSummary *sweep) {
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Point *point = sweep->points[i].point;
        if (point->no_room_count > 0 && point->detail)
            return pool_format(pool, "%s %s: %s.",
                               point->stopped_bytes > 0 ? "nothing finished at" : "skipped",
                               phrase_place(pool, sweep->sweep, point), point->detail);
    }
    return NULL;
}

const char *phrase_memory_change(Pool *pool, const Comparison *comparison) {
    const PointComparison *point = comparison->memory_changed_most;
    return point ? pool_format(pool, "Peak memory goes from %s to %s at %s.",
                               units_bytes(point->memory.a).text, units_bytes(point->memory.b).text,
                               phrase_place(pool, point->sweep->b->sweep, point->b->point))
                 : NULL;
}

const char *phrase_unaccounted(Pool *pool, const SweepSummary *sweep) {
    const Unaccounted *gap = &sweep->unaccounted;
    if (!gap->point)
        return NULL;
    const char *place = phrase_place(pool, sweep->sweep, gap->point);
    if (gap->share == 0)
        return pool_format(pool,
                           "these sites account for all of the resident peak, %s at %s; what they ask for "
                           "and never touch is not resident.",
                           units_bytes(gap->resident_bytes).text, place);
    return pool_format(pool,
                       "these sites do not account for %s of the resident peak, %s at %s. That is code, "
                       "stacks, mapped files and the allocator's own.",
                       phrase_share(pool, gap->share), units_bytes(gap->resident_bytes).text, place);
}
