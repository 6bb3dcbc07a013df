#include "measure/sizes.h"

#include "analyse/summary.h"
#include "base/units.h"
#include "measure/costly_seed.h"
#include "measure/ladder.h"
#include "measure/rounds.h"
#include "plan/plan.h"
#include "profile/profilers.h"

#include <math.h>

/* It takes this many sizes to confirm a steep term under a linear one, and one fewer to suspect it. */
enum { SIZES_WANTED = 5 };

/* A size that takes less than this share of the allowance is worth having even once the answer is settled. */
static const double cheap_share = 0.1;

/* A sweep on the wrong axis gets this much time for each second of another's. */
static const double wrong_axis_weight = 0.25;

/* To settle a doubt, sizes are doubled up to this many times the largest that was asked for. Samples hide a
 * small term, so without a doubt they are still taken part of that way. */
static const double longest_reach = 64;
static const double sampled_reach = 8;

/* Small sizes show mostly a JIT's warm-up, and each pays for starting it, so few are taken. */
static const double jit_step = 3;

/* The profiling of one sweep. */
typedef struct {
    Session *session;
    Sweep *sweep;
    const Path *path;
    Scales rungs;
    bool is_wrong_axis;
    double end_s;   /* by the session's clock: when its time is spent */
    double limit_s; /* for each run that is being taken */
    double n[2];    /* the two largest sizes so far, the larger first; 0 if there is none */
    double cost_s[2];
    bool has_failed;
} Ascent;

static double allowed_s(const Session *session) {
    return session->job->config->profile.time.number;
}

static double left_s(const Ascent *ascent) {
    return ascent->end_s - ascent->session->clock->now_s();
}

static void note(Session *session, const char *text) {
    names_add(session->pool, &session->run->results.notes, text);
}

/* Of many sizes, only so many as growth is read from, unless that would more than double each. */
static Scales rungs_of(Session *session, const Sweep *sweep) {
    Pool *pool = session->pool;
    const bool has_jit = profilers_find(session->run->plan.profiler)->runtime.has_jit;
    const double span = sweep->points[sweep->point_count - 1].n / sweep->points->n;
    const double step =
        has_jit ? jit_step : fmax(SIZES_APART, fmin(2, pow(span, 1.0 / GROWTH_MOST_SIZES)) / CLEARLY_MORE);
    Scales rungs = {0};
    double last_n = 0;
    for (size_t i = 0; i < sweep->point_count; i++) {
        if (sweep->points[i].n < step * last_n && i + 1 < sweep->point_count)
            continue;
        last_n = sweep->points[i].n;
        *POOL_APPEND(pool, rungs.items, rungs.count) = sweep->points[i].nominal_n;
    }
    return rungs;
}

/* By the profiler's own cost at the last two sizes. Start-up flattens that, so the slope is taken to rise. */
static double foreseen_s(const Ascent *ascent, double n) {
    const double slope = log(ascent->cost_s[0] / ascent->cost_s[1]) / log(ascent->n[0] / ascent->n[1]);
    return ascent->cost_s[0] * pow(n / ascent->n[0], ascent->n[1] > 0 ? fmax(0, slope) + MORE_THAN_LOG : 1);
}

typedef enum { ANSWER_DOUBTFUL, ANSWER_NOT_STEEP, ANSWER_STEEP } Answer;

static Answer answer_so_far(const Ascent *ascent) {
    Pool scratch = {0};
    const Run *run = ascent->session->run;
    const Functions *functions =
        &summarise(&scratch, run)->sweeps[ascent->sweep - run->results.sweeps].functions;
    const Estimate exponent = functions->lead ? functions->lead->exponent : UNKNOWN_ESTIMATE;
    Answer answer = functions->suspect || functions->has_few_samples ? ANSWER_DOUBTFUL : ANSWER_NOT_STEEP;
    if (functions->exponent.low > STEEP_EXPONENT)
        answer = exponent.value - exponent.low <= MORE_THAN_LOG ? ANSWER_STEEP : ANSWER_DOUBTFUL;
    pool_free(&scratch);
    return answer;
}

static Turn limited_turn(const Policy *policy, const Slot *slot) {
    const Ascent *ascent = policy->context;
    Turn turn =
        turn_of(slot->runs < policy->repetitions ? rounds_samples_left(slot, policy->repetitions) : 0);
    turn.attempt.time_limit_s = ascent->limit_s;
    turn.keep = KEEP_TELLING;
    return turn;
}

/* A plain run, which is not kept. NULL if the job has no such size. */
static bool try_plain(Ascent *ascent, double n, const Point **point, Error *error) {
    Session *session = ascent->session;
    Sweep tried = {.name = ascent->sweep->name, .kind = SWEEP_CURVE, .seeds = ascent->sweep->seeds};
    Attempt attempt = PLAIN_ATTEMPT;
    attempt.time_limit_s = ascent->limit_s;
    Point *own = plan_point(session->pool, session->job, ascent->path, &tried, n, &(Error){0});
    *point = own;
    return !own || session_sample_seeds(session, &tried, own, attempt, KEEP_UNSTORED, error);
}

/* A size that the user did not ask for must first run plainly, and is left out if it does not. So must any
 * under the user's own profiler, which may exit with 0 after the job has crashed; there it fails. */
static bool add_size(Ascent *ascent, double n, bool is_asked, Error *error) {
    Session *session = ascent->session;
    const Point *plain = NULL;
    const bool has_seeds = ascent->sweep->seeds.names.count > 1;
    if (has_seeds || !is_asked || !profilers_find(session->run->plan.profiler)->wrap) {
        if (!try_plain(ascent, n, &plain, error))
            return false;
        if (!plain || (plain->total.count < point_attempts(plain) && !(is_asked && plain->failed_count > 0)))
            return true;
    }
    Point *point = plan_point(session->pool, session->job, ascent->path, ascent->sweep, n, error);
    if (point && has_seeds)
        costly_seed_keep(session->pool, ascent->sweep, point, plain);
    return point && store_save(session->store, session->run, error) &&
           (!plain || plain->failed_count == 0 ||
            session_fail_point(session, ascent->sweep, point, plain->detail, error));
}

static void learn_cost(Ascent *ascent, double n, double cost_s) {
    if (n > ascent->n[1] && n != ascent->n[0]) {
        const size_t place = n < ascent->n[0];
        ascent->n[1] = ascent->n[0];
        ascent->cost_s[1] = ascent->cost_s[0];
        ascent->n[place] = n;
        ascent->cost_s[place] = cost_s;
    }
}

/* Takes a sample of each size, side by side if that is safe. Those that are cut short are taken off the
 * sweep. */
static bool profile_sizes(Ascent *ascent, Scales sizes, bool is_asked, bool *has_all, Error *error) {
    Sweep *sweep = ascent->sweep;
    const size_t first = sweep->point_count;
    *has_all = true;
    for (size_t i = 0; *has_all && i < sizes.count; i++) {
        if (!add_size(ascent, sizes.items[i], is_asked, error))
            return false;
        *has_all = sweep_has_size(sweep, path_actual_n(ascent->path, sizes.items[i])) &&
                   (is_asked || sweep->point_count > first);
    }
    Slots slots = {0};
    for (size_t i = first; i < sweep->point_count; i++)
        slots_add(ascent->session->pool, &slots, ascent->session, sweep, &sweep->points[i]);
    if (!loop_run(&(Policy){limited_turn, .context = ascent, .repetitions = 1}, &slots, error))
        return false;
    size_t kept = first;
    double cost_s = 0;
    for (size_t i = first; i < sweep->point_count; i++) {
        const Point point = sweep->points[i];
        /* Of sizes that ran together, the first waited for all. */
        for (size_t j = 0; j < slots.count; j++)
            cost_s = slots.items[j].index == i ? fmax(cost_s, slots.items[j].cost_s) : cost_s;
        ascent->has_failed |= point.failed_count > 0;
        *has_all &= point.total.count > 0;
        if (point_attempts(&point) > 0)
            sweep->points[kept++] = point;
        if (point.total.count > 0 && i + 1 == sweep->point_count)
            learn_cost(ascent, point.nominal_n, cost_s);
    }
    sweep->point_count = kept;
    return store_save(ascent->session->store, ascent->session->run, error);
}

/* Only by default, and before anything is counted, since a run has one metric. */
static bool turn_to_sampling(Session *session) {
    Run *run = session->run;
    for (size_t i = 0; i < run->results.sweep_count; i++)
        if (run->results.sweeps[i].point_count > 0 && point_attempts(run->results.sweeps[i].points) > 0)
            return false;
    if (session->job->config->profile.with.text || !text_equal(run->plan.profiler, callgrind_profiler.name) ||
        !perf_profiler.check(session->pool, &(Error){0}))
        return false;
    run->plan.profiler = perf_profiler.name;
    run->plan.is_per_tick = false;
    for (size_t i = 0; i < run->results.sweep_count; i++)
        sweep_set_metric(&run->results.sweeps[i], perf_profiler.metric);
    note(session,
         "The job is too slow to count under callgrind, so its time was sampled with perf. To count it, "
         "set 'with = callgrind' and raise time under [profile].");
    return true;
}

/* The first size must leave time for the others. If it does not, the job is sampled, or made smaller. */
static bool begin(Ascent *ascent, bool *is_on_rungs, Error *error) {
    double n = ascent->rungs.items ? ascent->rungs.items[0] : 0;
    for (*is_on_rungs = true; n >= 1 && left_s(ascent) > 0;) {
        bool has_all;
        ascent->limit_s = fmin(left_s(ascent), allowed_s(ascent->session) / SIZES_WANTED);
        if (!profile_sizes(ascent, (Scales){&n, 1}, *is_on_rungs, &has_all, error))
            return false;
        if (has_all || ascent->has_failed)
            break;
        if (!turn_to_sampling(ascent->session)) {
            n = floor(n / SCALES_OPEN_STEP);
            *is_on_rungs = false;
        }
    }
    return true;
}

/* While there are too few sizes, time is kept for smaller ones. */
static double usable_s(const Ascent *ascent, size_t added) {
    return left_s(ascent) / (ascent->sweep->point_count + added < SIZES_WANTED ? 2 : 1);
}

static bool climb_rungs(Ascent *ascent, bool *has_all, Error *error) {
    const size_t end =
        ascent->is_wrong_axis && ascent->rungs.count > FEWEST_TELLING ? FEWEST_TELLING : ascent->rungs.count;
    for (size_t next = 1; *has_all && next < end;) {
        double *n = &ascent->rungs.items[next];
        if (ascent->sweep->point_count >= SIZES_WANTED &&
            foreseen_s(ascent, *n) > cheap_share * allowed_s(ascent->session) &&
            answer_so_far(ascent) == ANSWER_STEEP)
            return true;
        const bool is_pair = next + 1 < end && !metrics[ascent->sweep->metric].is_sampled &&
                             foreseen_s(ascent, n[0]) + foreseen_s(ascent, n[1]) < left_s(ascent) / 2;
        ascent->limit_s = usable_s(ascent, is_pair ? 0 : 1) /
                          (is_pair && ascent->sweep->point_count >= SIZES_WANTED ? 2 : 1);
        *has_all = foreseen_s(ascent, *n) < ascent->limit_s;
        if (*has_all && !profile_sizes(ascent, (Scales){n, 1 + (size_t)is_pair}, true, has_all, error))
            return false;
        next += 1 + (size_t)is_pair;
    }
    return true;
}

static double no_load(const Run *run, const Point *point) {
    (void)run;
    (void)point;
    return 0;
}

static bool fill_in(Ascent *ascent, size_t wanted, Error *error) {
    const Ladder ladder = {ascent->session->run, ascent->sweep, ascent->path, .load = no_load};
    for (bool has_all = true; has_all && ascent->sweep->point_count < wanted;) {
        double n = ladder_gap_n(&ladder, true);
        ascent->limit_s = left_s(ascent);
        if (isnan(n) || ascent->limit_s <= 0)
            break;
        if (!profile_sizes(ascent, (Scales){&n, 1}, false, &has_all, error))
            return false;
    }
    return true;
}

static bool reach_further(Ascent *ascent, Error *error) {
    const double sure_n = ascent->n[0] * (metrics[ascent->sweep->metric].is_sampled ? sampled_reach : 1);
    const double most = fmin(longest_reach * ascent->n[0], ascent->session->run->plan.budget.at);
    for (bool has_all = true; has_all && 2 * ascent->n[0] <= most;) {
        double n = 2 * ascent->n[0];
        ascent->limit_s = left_s(ascent) / 2;
        if (!(foreseen_s(ascent, n) < ascent->limit_s))
            break;
        const Answer answer = answer_so_far(ascent);
        if (answer == ANSWER_STEEP || (answer == ANSWER_NOT_STEEP && n > sure_n))
            break;
        if (!profile_sizes(ascent, (Scales){&n, 1}, false, &has_all, error))
            return false;
    }
    return true;
}

static bool is_beyond_doubt(const Policy *policy, const Slots *slots) {
    return !slots->items->session->job->config->measure.repetitions.text &&
           answer_so_far(policy->context) != ANSWER_DOUBTFUL;
}

/* Samples have an error, which repetitions lessen. Those that the user asked for are taken if there is time.
 */
static bool repeat(Ascent *ascent, Error *error) {
    const Setting repetitions = ascent->session->job->config->measure.repetitions;
    if (!metrics[ascent->sweep->metric].is_sampled ||
        (!repetitions.text && (ascent->is_wrong_axis || answer_so_far(ascent) == ANSWER_STEEP)))
        return true;
    Slots slots = {0};
    slots_add_sweep(&slots, ascent->session, ascent->sweep);
    ascent->limit_s = NAN;
    return loop_run(&(Policy){limited_turn, .is_decided = is_beyond_doubt, .context = ascent,
                              .repetitions = (size_t)repetitions.number, .has_time_limit = true,
                              .allowed_s = left_s(ascent)},
                    &slots, error);
}

static bool profile_sweep(Ascent *ascent, Error *error) {
    Session *session = ascent->session;
    bool has_all;
    if (!begin(ascent, &has_all, error))
        return false;
    if (ascent->sweep->point_count == 0)
        return ascent->is_wrong_axis ||
               fail_input(
                   error,
                   "no size of '%.80s' is quick enough to profile within %s. Give smaller sizes or fewer "
                   "steps, or allow more under [profile], as with 'time = 10min'",
                   ascent->sweep->name, units_time(allowed_s(session)).text);
    if (!ascent->has_failed && !climb_rungs(ascent, &has_all, error))
        return false;
    if (ascent->has_failed)
        return true;
    if (ascent->is_wrong_axis)
        return fill_in(ascent, 2, error) && repeat(ascent, error);
    if (!has_all)
        note(session, "Larger sizes were too slow to profile. To allow them, raise time under [profile].");
    /* One size short will do, if it is all that was asked for. */
    return fill_in(ascent, SIZES_WANTED - (size_t)has_all, error) &&
           (!has_all || reach_further(ascent, error)) && (ascent->has_failed || repeat(ascent, error));
}

static double weight_of(const Ascent *ascent) {
    return ascent->is_wrong_axis ? wrong_axis_weight : 1;
}

/* A sweep on the wrong axis has little time, and the answer does not rest on it. */
static bool leave_out_empty_sweeps(Session *session, Error *error) {
    Results *results = &session->run->results;
    size_t kept = 0;
    for (size_t i = 0; i < results->sweep_count; i++) {
        if (results->sweeps[i].point_count > 0)
            results->sweeps[kept++] = results->sweeps[i];
        else
            note(session, pool_format(session->pool,
                                      "'%s' is on a wrong axis and was too slow to profile, so it is left "
                                      "out. To allow it, raise time under [profile].",
                                      results->sweeps[i].name));
    }
    results->sweep_count = kept;
    return store_save(session->store, session->run, error);
}

bool sizes_measure(Session *session, Error *error) {
    const Results *results = &session->run->results;
    const double end_s = session->clock->now_s() + allowed_s(session);
    Pool scratch = {0};
    const SweepSummary *planned = summarise(&scratch, session->run)->sweeps;
    Ascent *ascents = pool_alloc(session->pool, results->sweep_count, sizeof *ascents);
    bool has_right_axis = false;
    for (size_t i = 0; i < results->sweep_count; i++)
        has_right_axis |= planned[i].axis.status != AXIS_DIFFERS;
    double weights = 0;
    for (size_t i = 0; i < results->sweep_count; i++) {
        Sweep *sweep = &results->sweeps[i];
        ascents[i] =
            (Ascent){session, sweep, plan_path_followed(session->job, sweep), rungs_of(session, sweep),
                     .is_wrong_axis = has_right_axis && planned[i].axis.status == AXIS_DIFFERS};
        weights += weight_of(&ascents[i]);
    }
    pool_free(&scratch);
    FOR_EACH (Ascent, ascent, ascents, results->sweep_count) {
        const double now_s = session->clock->now_s();
        ascent->end_s = now_s + (end_s - now_s) * weight_of(ascent) / weights;
        weights -= weight_of(ascent);
        ascent->sweep->point_count = 0;
        if (!profile_sweep(ascent, error))
            return false;
        if (ascent->sweep->point_count > 0 && ascent->sweep->seeds.names.count > 1)
            note(session, costly_seed_note(session->pool, ascent->sweep));
    }
    return leave_out_empty_sweeps(session, error);
}
