#include "measure/versus/contest.h"

#include "base/files.h"
#include "measure/rounds.h"

#include <math.h>

/* An undecided size is given up after MOST_PAIRS, or after ENOUGH_PAIRS once this many patiences have gone.
 */
enum { ENOUGH_PAIRS = 20, MOST_PAIRS = 200, PATIENCES = 5 };

/* B is stopped after this many times A's slowest run, and never before this many seconds. */
enum { HOPELESS = 10 };

static bool is_live(const Experiment *side) {
    return side->config.text != NULL;
}

static bool open_sides(Pool *pool, Contest *contest, const char *out, Session *sessions, size_t *count,
                       Error *error) {
    for (size_t i = 0; i < SIDES; i++) {
        Experiment *side = &contest->sides[i];
        if (!is_live(side))
            continue;
        side->topology = contest->sides[SIDE_A].topology;
        if (!experiment_create(pool, side, out ? files_join(pool, out, i == SIDE_A ? "a" : "b") : NULL,
                               error))
            return false;
        contest->folders[i] = store_folder(side->session.store);
        if (!experiment_start(side, error))
            return false;
        sessions[(*count)++] = side->session;
    }
    return true;
}

static bool measure(Pool *pool, Contest *contest, const char *out, const Policy *policy, Error *error) {
    Session sessions[SIDES];
    size_t count = 0;
    bool ok = open_sides(pool, contest, out, sessions, &count, error);
    if (ok && count > 0) {
        Slots slots = slots_of_sessions(pool, sessions, count);
        ok = loop_run(policy, &slots, error);
    }
    for (Experiment *side = contest->sides; side < contest->sides + SIDES; side++) {
        ok = ok && (!is_live(side) || experiment_complete(side, error));
        experiment_close(side);
    }
    return ok;
}

bool contest_measure(Pool *pool, Contest *contest, const char *out, Error *error) {
    size_t repetitions = 0;
    for (const Experiment *side = contest->sides; side < contest->sides + SIDES; side++)
        if (is_live(side) && side->run.plan.repetitions > repetitions)
            repetitions = side->run.plan.repetitions;
    for (Experiment *side = contest->sides; side < contest->sides + SIDES; side++)
        if (is_live(side))
            side->run.plan.repetitions = repetitions;
    const Policy policy = rounds_policy(repetitions);
    return measure(pool, contest, out, &policy, error);
}

typedef struct {
    const Contest *contest;
    Question question;
    double deadline_s;         /* NaN before the first round */
    bool (*takes_turn)[SIDES]; /* in this round, for each size */
} Referee;

static bool is_in_doubt(const Slowdown *slowdown, size_t size) {
    return !slowdown->sizes[size].is_exact && (slowdown->sizes[size].verdict == VERDICT_INCONCLUSIVE ||
                                               slowdown->growth.verdict == VERDICT_INCONCLUSIVE);
}

static bool choose_sizes(const Policy *policy, Slots *slots, Error *error) {
    (void)error;
    Referee *referee = policy->context;
    const Question *question = &referee->question;
    const Experiment *sides = referee->contest->sides;
    const double now_s = slots->items->session->clock->now_s();
    if (isnan(referee->deadline_s))
        referee->deadline_s = now_s + PATIENCES * sides[SIDE_B].config.measure.patience.number;
    Pool pool = {0};
    const Slowdown slower = slowdown_in_turns(&pool, &sides[SIDE_A].run, &sides[SIDE_B].run, question->limit);
    const Slowdown faster = question->is_two_way ? slowdown_in_turns(&pool, &sides[SIDE_B].run,
                                                                     &sides[SIDE_A].run, question->limit)
                                                 : slower;
    const bool is_settled = slower.verdict == VERDICT_OVER && !question->is_two_way;
    for (size_t i = 0; i < slower.size_count; i++) {
        const SizeSlowdown *size = &slower.sizes[i];
        const size_t a_count = point_attempts(size->points[SIDE_A]);
        const size_t pairs = point_attempts(size->points[SIDE_B]);
        const bool may_go_on = pairs < ENOUGH_PAIRS || (pairs < MOST_PAIRS && now_s < referee->deadline_s);
        const bool is_owed =
            pairs < question->least_pairs && !size->is_exact && size->points[SIDE_B]->cut_count == 0;
        const bool is_open =
            slower.verdict != VERDICT_FAILED &&
            (is_owed || (may_go_on && !is_settled && (is_in_doubt(&slower, i) || is_in_doubt(&faster, i))));
        /* A second count of A shows whether counts repeat, and if they do then one of B is enough. */
        const bool awaits_repeat = size->sweeps[SIDE_A]->metric != METRIC_TIME && a_count == 1 && pairs == 1;
        referee->takes_turn[i][SIDE_A] = is_open;
        referee->takes_turn[i][SIDE_B] = is_open && !awaits_repeat;
    }
    pool_free(&pool);
    return true;
}

static double hopeless_s(const Referee *referee, const Slot *slot) {
    const Results *results = &referee->contest->sides[SIDE_A].run.results;
    const Series *a =
        &results->sweeps[slot->sweep - slot->session->run->results.sweeps].points[slot->index].total;
    double slowest_s = 0;
    for (size_t i = 0; i < a->count; i++)
        slowest_s = fmax(slowest_s, a->values[i]);
    const bool can_tell = a->count > 0 && a->metric == METRIC_TIME && !referee->question.is_two_way;
    return can_tell ? HOPELESS * fmax(1, slowest_s * (1 + referee->question.limit)) : NAN;
}

static Turn refereed_turn(const Policy *policy, const Slot *slot) {
    const Referee *referee = policy->context;
    const Session *session = slot->session;
    const size_t side = session->run == &referee->contest->sides[SIDE_A].run ? SIDE_A : SIDE_B;
    const Config *config = session->job->config;
    Turn turn = turn_of(referee->takes_turn[slot->pairing][side] &&
                        session_can_sample(session, slot->sweep, slot_point(slot)));
    if (side == SIDE_B)
        turn.attempt.cut_after_s = hopeless_s(referee, slot);
    /* A cold first run is only one pair among many, so there is no warm-up unless one is asked for. */
    return config->measure.warmup.text ? rounds_warm_up(slot, turn) : turn;
}

static bool plan_side(Pool *pool, const Build *build, Experiment *side, Error *error) {
    side->config = build->config;
    if (!experiment_plan(pool, side, RUN_CONTEST, error))
        return false;
    side->run.provenance.revision = build->revision;
    return true;
}

static bool is_all_exact(const Slowdown *slowdown) {
    bool is_exact = true;
    for (size_t i = 0; i < slowdown->size_count; i++)
        is_exact &= slowdown->sizes[i].is_exact;
    return is_exact;
}

Contest *contest_decide(Pool *pool, Build *a, Build *b, Question question, const char *out, Error *error) {
    Contest *contest = pool_alloc(pool, 1, sizeof *contest);
    Experiment *sides = contest->sides;
    if (a->counts)
        sides[SIDE_A].run = *a->counts;
    if ((!a->counts && !plan_side(pool, a, &sides[SIDE_A], error)) ||
        !plan_side(pool, b, &sides[SIDE_B], error))
        return NULL;
    const Setting repetitions = b->config.measure.repetitions;
    if (repetitions.text)
        question.least_pairs = (size_t)repetitions.number;
    const size_t sizes =
        slowdown_in_turns(pool, &sides[SIDE_A].run, &sides[SIDE_B].run, question.limit).size_count;
    Referee referee = {contest, question, .deadline_s = NAN,
                       .takes_turn = pool_alloc(pool, sizes, sizeof *referee.takes_turn)};
    if (!measure(pool, contest, out,
                 &(Policy){.turn = refereed_turn, .plan = choose_sizes, .context = &referee}, error))
        return NULL;
    const Slowdown found = slowdown_in_turns(pool, &sides[SIDE_A].run, &sides[SIDE_B].run, question.limit);
    if (is_all_exact(&found) && !question.is_two_way)
        a->counts = &sides[SIDE_A].run;
    return contest;
}
