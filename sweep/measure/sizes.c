#include "measure/sizes.h"

#include "analyse/functions/growth.h"
#include "analyse/thresholds.h"
#include "base/units.h"
#include "measure/ladder.h"
#include "measure/progress.h"
#include "plan/plan.h"
#include "profile/profilers.h"

#include <math.h>

/* It takes this many sizes to confirm a steep term under a linear one, and one fewer to suspect it. */
enum { SIZES_WANTED = 5 };

/* Only whether a run ended in time matters, so the ladder keeps to its rungs. */
static double too_slow(const Run *run, const Point *point) {
    (void)run;
    return point->cut_count > 0 ? INFINITY : 0;
}

static Scales rungs_of(Pool *pool, const Sweep *sweep) {
    Scales rungs = {0};
    double last_n = 0;
    for (size_t i = 0; i < sweep->point_count; i++) {
        if (sweep->points[i].n < SIZES_APART * last_n && i + 1 < sweep->point_count)
            continue;
        last_n = sweep->points[i].n;
        *POOL_APPEND(pool, rungs.items, rungs.count) = sweep->points[i].nominal_n;
    }
    return rungs;
}

/* A planned size that fails is chosen, so that its failure is reported. */
static bool try_sizes(Session *session, const Ladder *ladder, Sweep *tried, double longest_s, Scales *chosen,
                      Error *error) {
    Attempt attempt = PLAIN_ATTEMPT;
    attempt.time_limit_s = longest_s;
    for (bool is_filling = false;;) {
        /* One size short will do, if it is all that was asked for. */
        const bool has_enough = chosen->count + (!is_filling && !ladder_bracket(ladder).over) >= SIZES_WANTED;
        const double rung = ladder_next_n(ladder);
        is_filling = isnan(rung);
        const double n = is_filling && !has_enough ? ladder_gap_n(ladder, true) : rung;
        Point *point =
            isnan(n) ? NULL : plan_point(session->pool, session->job, ladder->path, tried, n, &(Error){0});
        if (!point)
            return true;
        if (progress_is_due(NAN))
            progress_show(NAN, "trying %s at n = %s", tried->name, units_count(n).text);
        if (!session_sample(session, tried, point, attempt, KEEP_UNSTORED, error))
            return false;
        if (point->cut_count == 0 && !(is_filling && point->failed_count > 0))
            *POOL_APPEND(session->pool, chosen->items, chosen->count) = n;
        if (point->failed_count > 0)
            return true;
    }
}

static bool choose_for_sweep(Session *session, Sweep *sweep, double longest_s, Error *error) {
    Sweep tried = {.name = sweep->name, .kind = SWEEP_CURVE};
    const Ladder ladder = {session->run,
                           &tried,
                           plan_path_followed(session->job, sweep),
                           rungs_of(session->pool, sweep),
                           .precision = INFINITY,
                           .load = too_slow};
    Scales chosen = {0};
    if (!try_sizes(session, &ladder, &tried, longest_s, &chosen, error))
        return false;
    scales_normalise(&chosen);
    if (chosen.count == 0)
        return fail_input(
            error,
            "no size of '%.80s' is quick enough to profile: each took over %s by itself. Give "
            "smaller sizes or fewer steps, or allow more under [profile], as with 'time = 10min'",
            sweep->name, units_time(longest_s).text);
    if (ladder_bracket(&ladder).over)
        names_add(session->pool, &session->run->results.notes,
                  "Larger sizes were too slow to profile. To allow them, raise time under [profile].");
    sweep->point_count = 0;
    for (size_t i = chosen.count > GROWTH_MOST_SIZES ? chosen.count - GROWTH_MOST_SIZES : 0; i < chosen.count;
         i++)
        if (!plan_point(session->pool, session->job, ladder.path, sweep, chosen.items[i], error))
            return false;
    return true;
}

bool sizes_choose(Session *session, Error *error) {
    Run *run = session->run;
    const double longest_s =
        session->job->config->profile.time.number / profilers_find(run->plan.profiler)->cost;
    for (Sweep *sweep = run->results.sweeps; sweep < run->results.sweeps + run->results.sweep_count; sweep++)
        if (!choose_for_sweep(session, sweep, longest_s, error))
            return false;
    return store_save(session->store, run, error);
}
