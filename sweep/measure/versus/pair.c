#include "measure/versus/pair.h"

#include "analyse/seeds.h"
#include "base/files.h"
#include "host/clock.h"
#include "measure/rounds.h"
#include "measure/versus/sides.h"

#include <string.h>

/* An undecided size is given up after MOST_PAIRS, or after ENOUGH_PAIRS once this many patiences have gone.
 */
enum { ENOUGH_PAIRS = 20, MOST_PAIRS = 200, PATIENCES = 5 };

static bool is_live(const Experiment *side) {
    return side->config.text != NULL;
}

/* Counts do not see a job wait, so each counted sweep gets a twin that is timed. */
static void plan_clock(Pool *pool, Run *run) {
    for (size_t i = 0, count = run_is_profiled(run) ? run->results.sweep_count : 0; i < count; i++) {
        Sweep twin = run->results.sweeps[i];
        twin.name = pool_format(pool, "%s, on the clock", twin.name);
        twin.points = memcpy(pool_alloc(pool, twin.point_count, sizeof(Point)), twin.points,
                             twin.point_count * sizeof(Point));
        sweep_set_metric(&twin, METRIC_TIME);
        *POOL_APPEND(pool, run->results.sweeps, run->results.sweep_count) = twin;
    }
}

static bool copy_samples(Session *session, Sweep *sweep, Point *point, const Point *counted, Error *error) {
    for (size_t i = 0; i < counted->total.count; i++) {
        Sample sample = sample_blank(SAMPLE_OK);
        metric_set_in_sample(sweep->metric, &sample, counted->total.values[i]);
        sample.profile = counted->profiles[i];
        sample.hash = counted->hash;
        sample.seed = counted->seed;
        if (!store_append(session->store, sweep, point, &sample, error))
            return false;
        point_add_sample(session->pool, sweep, point, &sample);
    }
    return true;
}

/* Exact counts are the same whenever they are taken, so an earlier run's serve again. */
static bool copy_counts(Session *session, const Run *earlier, Error *error) {
    for (size_t i = 0; earlier && !run_has_clock_in(earlier, &earlier->results.sweeps[i]); i++) {
        Sweep *sweep = &session->run->results.sweeps[i];
        for (size_t j = 0; j < sweep->point_count; j++) {
            const Point *counted = &earlier->results.sweeps[i].points[j];
            for (size_t k = 0; k < (counted->seed_count > 0 ? counted->seed_count : 1); k++)
                if (!copy_samples(session, sweep, &sweep->points[j],
                                  counted->seed_count > 0 ? &counted->by_seed[k] : counted, error))
                    return false;
        }
    }
    return true;
}

static bool open_sides(Pool *pool, ExperimentPair *pair, const char *out, Session *sessions, size_t *count,
                       Error *error) {
    const bool are_both_live = is_live(&pair->sides[SIDE_A]) && is_live(&pair->sides[SIDE_B]);
    const char *id =
        are_both_live ? pool_format(pool, "%lld", (long long)clock_read_ns(CLOCK_REALTIME)) : NULL;
    for (size_t i = 0; i < SIDES; i++) {
        Experiment *side = &pair->sides[i];
        if (!is_live(side))
            continue;
        side->topology = pair->sides[SIDE_A].topology;
        side->run.provenance.turns.id = id;
        side->run.provenance.turns.partner = pair->folders[SIDE_A] ? basename(pair->folders[SIDE_A]) : NULL;
        if (!experiment_create(pool, side, out ? files_join(pool, out, i == SIDE_A ? "a" : "b") : NULL,
                               error))
            return false;
        pair->folders[i] = store_folder(side->session.store);
        if (!experiment_start(side, error))
            return false;
        sessions[(*count)++] = side->session;
    }
    return true;
}

static bool measure(Pool *pool, ExperimentPair *pair, const Run *counts_of_a, const char *out,
                    const Policy *policy, Error *error) {
    Session sessions[SIDES];
    size_t count = 0;
    bool ok = open_sides(pool, pair, out, sessions, &count, error);
    for (size_t i = 0; count == SIDES && i < SIDES; i++)
        sessions[i].rival = sessions[SIDES - 1 - i].run;
    if (ok && count > 0) {
        Slots slots = slots_of_sessions(pool, sessions, count);
        ok = copy_counts(sessions, counts_of_a, error) && loop_run(policy, &slots, error);
    }
    for (size_t i = 0; count == SIDES && i < SIDES; i++)
        pair->sides[i].session.files = sessions[i].files;
    ok = ok && (count < SIDES || sides_check_pair(pool, pair->builds, pair->sides, error));
    FOR_EACH (Experiment, side, pair->sides, SIDES) {
        ok = ok && (!is_live(side) || experiment_complete(side, error));
        experiment_close(side);
    }
    return ok;
}

static Turn fixed_turn(const Policy *policy, const Slot *slot) {
    const bool is_clock = run_has_clock_in(slot->session->run, slot->sweep);
    return rounds_warm_up(
        slot, turn_of(rounds_samples_left(slot, is_clock ? COMPARE_REPETITIONS : policy->repetitions)));
}

static bool check_is_worth_measuring(Pool *pool, const Experiment *sides, Error *error) {
    if (!is_live(&sides[SIDE_A]) && !is_live(&sides[SIDE_B]))
        return true;
    const Summary *a = summarise(pool, &sides[SIDE_A].run);
    const Summary *b = summarise(pool, &sides[SIDE_B].run);
    return compare_shared_points(compare_runs(pool, a, b, NAN)) > 0 ||
           fail_input(error,
                      "A and B have no point in common; give them sweeps with the same names and sizes");
}

bool pair_measure(Pool *pool, ExperimentPair *pair, bool is_judged, const char *out, Error *error) {
    if (!check_is_worth_measuring(pool, pair->sides, error))
        return false;
    Policy policy = {.turn = fixed_turn};
    FOR_EACH (const Experiment, side, pair->sides, SIDES)
        if (is_live(side) && side->run.plan.repetitions > policy.repetitions)
            policy.repetitions = side->run.plan.repetitions;
    FOR_EACH (Experiment, side, pair->sides, SIDES) {
        if (is_live(side))
            side->run.plan.repetitions = policy.repetitions;
        if (is_judged && is_live(&pair->sides[SIDE_A]) && is_live(&pair->sides[SIDE_B]))
            plan_clock(pool, &side->run);
    }
    return measure(pool, pair, NULL, out, &policy, error);
}

/* What is known at the start of a round. */
typedef struct {
    const Experiment *sides;
    Question question;
    double deadline_s; /* NaN before the first round */
    bool is_late;
    Pool pool;
    const Comparison *slower;
    const Comparison *faster; /* A against B, if the question is two-way */
} Progress;

static bool compare_so_far(const Policy *policy, Slots *slots, Error *error) {
    (void)error;
    Progress *progress = policy->context;
    const double now_s = slots->items->session->clock->now_s();
    if (isnan(progress->deadline_s))
        progress->deadline_s = now_s + PATIENCES * progress->sides[SIDE_B].config.measure.patience.number;
    progress->is_late = now_s >= progress->deadline_s;
    Pool *pool = &progress->pool;
    pool_free(pool);
    const Summary *a = summarise(pool, &progress->sides[SIDE_A].run);
    const Summary *b = summarise(pool, &progress->sides[SIDE_B].run);
    const double limit = progress->question.limit;
    progress->slower = compare_runs(pool, a, b, limit);
    progress->faster = progress->question.is_two_way ? compare_runs(pool, b, a, limit) : progress->slower;
    return true;
}

static bool is_in_doubt(const Comparison *comparison, const Point *point) {
    const PointComparison *size = compare_find(comparison, point);
    return size->verdict == VERDICT_INCONCLUSIVE ||
           (comparison->growth.verdict == VERDICT_INCONCLUSIVE && !size->sweep->is_clock);
}

static bool needs_more(const Progress *progress, const PointComparison *size, const Point *point) {
    const Verdict verdict = progress->slower->verdict;
    const size_t of_a = point_repetitions(size->a->point);
    const size_t of_b = point_repetitions(size->b->point);
    const size_t pairs = of_a > of_b ? of_a : of_b;
    if (seeds_are_due(point) && verdict != VERDICT_FAILED)
        return true;
    if (size->is_exact || verdict == VERDICT_FAILED || size->b->point->cut_count > 0)
        return false;
    const bool is_settled = verdict == VERDICT_OVER && !progress->question.is_two_way;
    const bool may_go_on = pairs < ENOUGH_PAIRS || (pairs < MOST_PAIRS && !progress->is_late);
    return pairs < progress->question.least_pairs ||
           (may_go_on && !is_settled &&
            (is_in_doubt(progress->slower, point) || is_in_doubt(progress->faster, point)));
}

/* Where B is stopped: never before some seconds, since a short job can stall for longer than it runs. */
static double hopeless_s(const PointComparison *size) {
    const Series a = size->a->point->total;
    double slowest_s = 0;
    for (size_t i = 0; i < a.count; i++)
        slowest_s = fmax(slowest_s, a.values[i]);
    return a.count > 0 && !seeds_are_missing(size->a->point) && a.metric == METRIC_TIME
               ? WORST_NOISE * fmax(1, slowest_s * (1 + size->sweep->limit))
               : NAN;
}

static Turn deciding_turn(const Policy *policy, const Slot *slot) {
    const Progress *progress = policy->context;
    const Point *point = slot_point(slot);
    const PointComparison *size = compare_find(progress->slower, point);
    if (!size || !needs_more(progress, size, point))
        return turn_of(0);
    /* A second count of A shows whether counts repeat, and if they do then one of B is enough. */
    const bool is_b = point == size->b->point;
    const size_t a = point_repetitions(size->a->point);
    const size_t b = point_repetitions(size->b->point);
    const bool waits = metrics[slot->sweep->metric].is_profiled && (is_b ? a == 1 && b == 1 : a > b);
    Turn turn = turn_of(!waits && session_can_sample(slot->session, slot->sweep, point));
    if (is_b && !progress->question.is_two_way)
        turn.attempt.cut_after_s = hopeless_s(size);
    /* A cold first run is only one pair among many, so there is no warm-up unless one is asked for. */
    return rounds_warm_up_if_asked(slot, turn);
}

static bool plan_side(Pool *pool, const Build *build, Experiment *side, Error *error) {
    side->config = build->config;
    if (!experiment_plan(pool, side, RUN_IN_TURNS, error))
        return false;
    plan_clock(pool, &side->run);
    side->run.provenance.revision = build->revision;
    side->run.provenance.turns.is_until_decided = true;
    return true;
}

static bool is_all_exact(const Comparison *comparison) {
    bool is_exact = comparison->sweep_count > 0;
    for (size_t i = 0; i < comparison->sweep_count; i++)
        for (size_t j = 0; j < comparison->sweeps[i].point_count; j++)
            is_exact &= comparison->sweeps[i].points[j].is_exact;
    return is_exact;
}

ExperimentPair *pair_decide(Pool *pool, Build *a, Build *b, Question question, const char *out,
                            Error *error) {
    ExperimentPair *pair = pool_alloc(pool, 1, sizeof *pair);
    *pair = (ExperimentPair){.builds = {a, b}};
    Experiment *sides = pair->sides;
    if (!plan_side(pool, a, &sides[SIDE_A], error) || !plan_side(pool, b, &sides[SIDE_B], error))
        return NULL;
    sides[SIDE_B].run.provenance.turns.partner_label = question.baseline;
    const Setting repetitions = b->config.measure.repetitions;
    if (repetitions.text)
        question.least_pairs = (size_t)repetitions.number;
    Progress progress = {sides, question, .deadline_s = NAN};
    const Policy policy = {.turn = deciding_turn, .plan = compare_so_far, .context = &progress};
    const bool ok = measure(pool, pair, a->counts, out, &policy, error);
    if (ok && !question.is_two_way && is_all_exact(progress.slower))
        a->counts = &sides[SIDE_A].run;
    pool_free(&progress.pool);
    return ok ? pair : NULL;
}
