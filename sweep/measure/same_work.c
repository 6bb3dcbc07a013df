#include "measure/same_work.h"

#include "analyse/claims/verdict.h"
#include "analyse/claims/work.h"
#include "base/random.h"
#include "base/units.h"
#include "plan/neighbour.h"

/* A stall can hit one first run, or even two. */
enum { FRESH_SIZES = 2, SLOW_STARTS_THAT_TELL = FRESH_SIZES + 1 };

typedef enum { CAUSE_UNKNOWN, CAUSE_ONE_OFF, CAUSE_KEPT_RESULTS } Cause;

static bool ask_fresh_sizes(Session *session, const Sweep *sweep, const Point *point, double time_limit_s,
                            Cause *cause, Error *error) {
    /* Not the same sizes every time, or what one check left behind would deceive the next. */
    Random random = {(uint64_t)(session->clock->now_s() * 1e6)};
    const double step = random_between(&random, 1.02, 1.15);
    const Attempt attempt = {.cut_after_s = NAN, .time_limit_s = time_limit_s / (2 * FRESH_SIZES)};
    Sweep fresh = {.name = sweep->name, .metric = sweep->metric};
    *cause = CAUSE_UNKNOWN;
    while (fresh.point_count < FRESH_SIZES && *cause != CAUSE_ONE_OFF) {
        Point *neighbour =
            neighbour_plan(session->pool, session->job, session->run, sweep, point, step, &fresh);
        if (!neighbour)
            break;
        for (size_t run = 0; run < 2 && neighbour->total.count == run; run++)
            if (!session_sample(session, &fresh, neighbour, attempt, KEEP_UNSTORED, error))
                return false;
        if (neighbour->total.count < 2)
            break;
        *cause = work_starts_slow(neighbour) ? CAUSE_KEPT_RESULTS : CAUSE_ONE_OFF;
    }
    return true;
}

static bool is_suspect(const Point *point) {
    return work_starts_slow(point) && !point->has_warmed_up && point->failed_count == 0;
}

static size_t count_suspects(const Sweep *sweep) {
    size_t count = 0;
    for (size_t i = 0; i < sweep->point_count; i++)
        count += is_suspect(&sweep->points[i]);
    return count;
}

static bool fail_point(Session *session, Sweep *sweep, Point *point, const char *how, Error *error) {
    const Metric *metric = &metrics[sweep->metric];
    const char *detail = pool_format(
        session->pool,
        "the repetitions did different work (%s against %s): %s. Give [target] a setup, so that each run "
        "starts in a fresh folder, and delete what earlier runs left",
        metric->label(work_slowest_s(point)).text, metric->label(point->total.estimate).text, how);
    return session_fail_point(session, sweep, point, detail, error);
}

bool same_work_check(Session *session, Sweep *sweep, Point *point, double time_limit_s, Error *error) {
    if (point->failed_count == 0 && work_ends_slow(point) && work_varies(point))
        return fail_point(session, sweep, point, "slow runs keep coming back, with no time lost", error);
    if (!is_suspect(point) || point->is_start_checked || point_was_killed(session->run, point))
        return true;
    point->is_start_checked = true;
    Cause cause = CAUSE_KEPT_RESULTS;
    if (!session->keeps_results && !ask_fresh_sizes(session, sweep, point, time_limit_s, &cause, error))
        return false;
    if (cause == CAUSE_ONE_OFF) {
        point->has_warmed_up = true;
        return session->is_task || store_save(session->store, session->run, error);
    }
    /* Where no fresh size can be run, the sweep's own sizes may still tell. */
    if (cause == CAUSE_UNKNOWN && count_suspects(sweep) < SLOW_STARTS_THAT_TELL)
        return true;
    session->keeps_results = true;
    for (Point *other = sweep->points; other < sweep->points + sweep->point_count; other++)
        if (is_suspect(other) &&
            !fail_point(session, sweep, other, "only the first run at each size is slow, as with a cache",
                        error))
            return false;
    return true;
}
