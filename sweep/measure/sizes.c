#include "measure/sizes.h"

#include "analyse/functions/growth.h"
#include "base/units.h"
#include "measure/progress.h"
#include "plan/plan.h"
#include "profile/profilers.h"

#include <math.h>

/* It takes five sizes to confirm a steep term under a linear one, and four to suspect it. */
enum { SIZES_WANTED = 5, FEWEST_SIZES = 4, MOST_HALVINGS = 12 };

typedef enum { PACE_QUICK, PACE_SLOW, PACE_FAILED } Pace;

typedef struct {
    Session *session;
    const Path *path;
    Sweep *sweep;
    double longest_s; /* of a plain run */
    Scales chosen;    /* as the formulas are given them */
} Chooser;

static bool try_size(Chooser *chooser, double n, Pace *trial, Error *error) {
    Session *session = chooser->session;
    Pool scratch = {0};
    Sweep timed = {.kind = SWEEP_CURVE};
    const Point *point = plan_point(&scratch, session->job, chooser->path, &timed, n, &(Error){0});
    Sample sample = sample_blank(SAMPLE_FAILED);
    Attempt attempt = PLAIN_ATTEMPT;
    attempt.time_limit_s = chooser->longest_s;
    if (progress_is_due(NAN))
        progress_show(NAN, "trying %s at n = %s", chooser->sweep->name, units_count(n).text);
    const bool ok =
        !point || session->target->sample(session->target, &scratch, point, attempt, &sample, error);
    *trial = sample.status == SAMPLE_OK       ? PACE_QUICK
             : sample.status == SAMPLE_FAILED ? PACE_FAILED
                                              : PACE_SLOW;
    pool_free(&scratch);
    return ok;
}

static void choose(Chooser *chooser, double n) {
    *POOL_APPEND(chooser->session->pool, chooser->chosen.items, chooser->chosen.count) = n;
}

/* A size that fails stays in, so that its failure is reported. */
static bool choose_planned(Chooser *chooser, Pace *trial, Error *error) {
    const Sweep *sweep = chooser->sweep;
    double tried_n = 0;
    *trial = PACE_QUICK;
    for (size_t i = 0; i < sweep->point_count && *trial == PACE_QUICK; i++) {
        const Point *point = &sweep->points[i];
        if (point->n < GROWTH_LEAST_STEP * tried_n && i + 1 < sweep->point_count)
            continue;
        tried_n = point->n;
        if (!try_size(chooser, point->nominal_n, trial, error))
            return false;
        if (*trial != PACE_SLOW)
            choose(chooser, point->nominal_n);
    }
    return true;
}

static bool choose_smaller(Chooser *chooser, size_t wanted, Error *error) {
    Pace trial = PACE_QUICK;
    for (int halvings = 1; halvings <= MOST_HALVINGS && chooser->chosen.count < wanted; halvings++) {
        const double n = round(ldexp(chooser->sweep->points[0].nominal_n, -halvings));
        if (n < 2 || trial == PACE_FAILED)
            break;
        if (!try_size(chooser, n, &trial, error))
            return false;
        if (trial == PACE_QUICK)
            choose(chooser, n);
    }
    return true;
}

static bool choose_for_sweep(Chooser *chooser, Error *error) {
    Session *session = chooser->session;
    Sweep *sweep = chooser->sweep;
    Pace last;
    if (!choose_planned(chooser, &last, error))
        return false;
    const size_t planned = chooser->chosen.count;
    if (last != PACE_FAILED && planned < (last == PACE_SLOW ? SIZES_WANTED : FEWEST_SIZES) &&
        !choose_smaller(chooser, SIZES_WANTED, error))
        return false;
    scales_normalise(&chooser->chosen);
    if (chooser->chosen.count == 0)
        return fail_input(
            error,
            "no size of '%.80s' is quick enough to profile: each took over %s by itself. Give "
            "smaller sizes or fewer steps, or allow more under [profile], as with 'time = 10min'",
            sweep->name, units_time(chooser->longest_s).text);
    if (last == PACE_SLOW)
        names_add(session->pool, &session->run->results.notes,
                  "Larger sizes were too slow to profile. To allow them, raise time under [profile].");
    sweep->point_count = 0;
    const size_t count = chooser->chosen.count;
    for (size_t i = count > GROWTH_MOST_SIZES ? count - GROWTH_MOST_SIZES : 0; i < count; i++)
        if (!plan_point(session->pool, session->job, chooser->path, sweep, chooser->chosen.items[i], error))
            return false;
    return true;
}

bool sizes_choose(Session *session, Error *error) {
    Run *run = session->run;
    const double longest_s =
        session->job->config->profile.time.number / profilers_find(run->plan.profiler)->cost;
    for (Sweep *sweep = run->results.sweeps; sweep < run->results.sweeps + run->results.sweep_count; sweep++)
        if (!choose_for_sweep(
                &(Chooser){session, plan_path_followed(session->job, sweep), sweep, .longest_s = longest_s},
                error))
            return false;
    return store_save(session->store, run, error);
}
