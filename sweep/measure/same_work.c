#include "measure/same_work.h"

#include "analyse/claims/verdict.h"
#include "base/random.h"
#include "plan/neighbour.h"

#include <string.h>

/* A stall can hit one first run, or even two. */
enum { FRESH_SIZES = 2 };

typedef enum { CAUSE_UNKNOWN, CAUSE_ONE_OFF, CAUSE_KEPT_RESULTS } Cause;

/* A seed that has little to do saves nothing by a cache, so each that leaves files is tried in turn. */
static bool try_fresh_size(Session *session, Sweep *fresh, Point *point, Attempt attempt, Cause *cause,
                           Error *error) {
    const Names seeds = point->seeds.names;
    size_t tried = 0;
    size_t left_before;
    do {
        left_before = session->leftovers.count;
        if (seeds.count > 0)
            point->seeds = (Seeds){.names = {.items = &seeds.items[tried], .count = 1}};
        const Reuse *reuse;
        do {
            if (!session_sample(session, fresh, point, attempt, KEEP_UNSTORED, error))
                return false;
            reuse = &session_latest_part(session, point)->reuse;
        } while (reuse_is_open(reuse) && point->total.count == point_attempts(point));
        *cause = reuse_is_open(reuse)              ? CAUSE_UNKNOWN
                 : reuse->stage == REUSE_SUSPECTED ? CAUSE_KEPT_RESULTS
                                                   : CAUSE_ONE_OFF;
    } while (++tried < seeds.count && *cause == CAUSE_ONE_OFF && session->leftovers.count > left_before);
    return true;
}

/* What a runtime compiles on its first start serves every size, and a cache of results only one. */
static bool ask_fresh_sizes(Session *session, const Sweep *sweep, const Point *point, double time_limit_s,
                            Cause *cause, Error *error) {
    /* Not the same sizes every time, or what one check left behind would deceive the next. */
    Random random = {(uint64_t)(session->clock->now_s() * 1e6)};
    const double step = random_between(&random, 1.02, 1.15);
    const Attempt attempt = {.cut_after_s = NAN, .time_limit_s = time_limit_s / (2 * FRESH_SIZES)};
    const size_t leftover_count = session->leftovers.count;
    Sweep fresh = {.name = sweep->name, .metric = sweep->metric, .seeds = point->seeds};
    *cause = CAUSE_UNKNOWN;
    while (fresh.point_count < FRESH_SIZES && *cause != CAUSE_ONE_OFF) {
        Point *neighbour =
            neighbour_plan(session->pool, session->job, session->run, sweep, point, step, &fresh);
        Cause found = CAUSE_UNKNOWN;
        if (neighbour && !try_fresh_size(session, &fresh, neighbour, attempt, &found, error))
            return false;
        if (found == CAUSE_UNKNOWN)
            break;
        *cause = found;
    }
    session->leftovers.count = leftover_count;
    return true;
}

static bool fail_point(Session *session, Sweep *sweep, Point *point, const char *how, Error *error) {
    return session_fail_point(session, sweep, point,
                              pool_format(session->pool, "the repetitions did different work: %s", how),
                              error);
}

static bool check_reuse(Session *session, Sweep *sweep, Point *point, double time_limit_s, Error *error) {
    Reuse *reuse = &session_latest_part(session, point)->reuse;
    reuse->stage = REUSE_SETTLED;
    Cause cause = CAUSE_KEPT_RESULTS;
    if (!session->keeps_results && !ask_fresh_sizes(session, sweep, point, time_limit_s, &cause, error))
        return false;
    session->keeps_results = cause == CAUSE_KEPT_RESULTS;
    /* A count is taken only once, so it has no slow first run to stand beside it. */
    if (session->keeps_results || (cause == CAUSE_UNKNOWN && metrics[sweep->metric].is_profiled))
        return fail_point(
            session, sweep, point,
            pool_format(
                session->pool,
                "a run at this size wrote %s, and the next used it, as with a cache of results. Delete "
                "what earlier runs left, and give [target] a setup, so that each run starts in a "
                "fresh folder; setup may fill a cache on purpose",
                text_printable(session->pool, reuse->file, strlen(reuse->file))),
            error);
    point->has_warmed_up |= reuse->has_saved && cause == CAUSE_ONE_OFF;
    point->may_be_cached |= reuse->has_saved && cause == CAUSE_UNKNOWN;
    return session->is_task || store_save(session->store, session->run, error);
}

bool same_work_check(Session *session, Sweep *sweep, Point *point, double time_limit_s, Error *error) {
    if (point->failed_count > 0)
        return true;
    return session_latest_part(session, point)->reuse.stage != REUSE_SUSPECTED ||
           point_was_killed(session->run, point) || check_reuse(session, sweep, point, time_limit_s, error);
}
