#include "measure/loop.h"

#include "analyse/seeds.h"
#include "base/units.h"
#include "measure/progress.h"
#include "measure/same_work.h"

#include <math.h>

enum { MOST_SLOTS_FORESEEN = 100 };

typedef struct {
    const Policy *policy;
    Slots *slots;
    double start_s; /* NaN until a slot brings a clock */
} Loop;

Turn turn_of(size_t runs_left) {
    return (Turn){runs_left, PLAIN_ATTEMPT, KEEP_ALL, .wait_s = 0};
}

/* NaN if there is no limit. */
static double allowed_left_s(Loop *loop, const Clock *clock) {
    if (!loop->policy->has_time_limit)
        return NAN;
    if (isnan(loop->start_s))
        loop->start_s = clock->now_s();
    return loop->start_s + loop->policy->allowed_s - clock->now_s();
}

/* NaN until something is known of every sweep. A few of many slots stand for the rest. */
static double foreseen_s(const Loop *loop) {
    const Slots *slots = loop->slots;
    const size_t stride = slots->count / MOST_SLOTS_FORESEEN + 1;
    double left_s = 0;
    for (size_t i = stride - 1; i < slots->count; i += stride) {
        const size_t runs = loop->policy->turn(loop->policy, &slots->items[i]).runs_left;
        if (runs > 0)
            left_s += (double)(runs * stride) * slots_expected_cost_s(slots, &slots->items[i]);
    }
    return left_s;
}

static void show(const Loop *loop, const Slot *slot, const Turn *turn, double expected_s) {
    const Point *point = slot_point(slot);
    Pool pool = {0};
    const char *step = turn->keep == KEEP_TROUBLE
                           ? "warming up"
                           : pool_format(&pool, "round %zu,", point_repetitions(point) + 1);
    const char *wait =
        expected_s >= 1 ? pool_format(&pool, ", predicted to take %s", units_time(expected_s).text) : "";
    progress_table(slot->sweep, point->total.count == 0);
    progress_show(fmin(foreseen_s(loop), turn->attempt.time_limit_s), "%s %s at %s = %s%s", step,
                  slot->sweep->name, slot->sweep->axis.name ? slot->sweep->axis.name : "n",
                  units_count(point->n).text, wait);
    pool_free(&pool);
}

static Turn choose(Loop *loop, const Slot *slot) {
    Turn turn = loop->policy->turn(loop->policy, slot);
    const double left_s = allowed_left_s(loop, slot->session->clock);
    if (turn.runs_left == 0 || isnan(left_s))
        return turn;
    if (fmax(0, slots_expected_cost_s(loop->slots, slot)) >= left_s)
        return turn_of(0);
    turn.attempt.time_limit_s = fmin(turn.attempt.time_limit_s, left_s);
    return turn;
}

static bool take(Loop *loop, Slot *slot, const Turn *turn, Error *error) {
    const Clock *clock = slot->session->clock;
    if (turn->wait_s > 0)
        clock->sleep(turn->wait_s);
    const double expected_s = slots_expected_cost_s(loop->slots, slot);
    if (progress_is_due(expected_s))
        show(loop, slot, turn, expected_s);
    const bool is_among_seeds = slot_point(slot)->seed_count > 0;
    const double start_s = clock->now_s();
    const bool ok =
        session_sample(slot->session, slot->sweep, slot_point(slot), turn->attempt, turn->keep, error);
    /* What is foreseen of larger sizes must not rest on a lucky seed. */
    slot->cost_s = fmax(clock->now_s() - start_s, is_among_seeds ? slot->cost_s : NAN);
    slot->runs++;
    return ok && (turn->keep == KEEP_UNSTORED || same_work_check(slot->session, slot->sweep, slot_point(slot),
                                                                 allowed_left_s(loop, clock), error));
}

/* A size is known only once it has had every seed, and the next is chosen by it. */
static bool keeps_turn(const Slot *slot) {
    return seeds_are_due(slot_point(slot)) && !slot->session->rival &&
           !metrics[slot->sweep->metric].is_profiled;
}

static bool go_round(Loop *loop, bool *has_run, Error *error) {
    const Policy *policy = loop->policy;
    Slots *slots = loop->slots;
    *has_run = false;
    if (policy->plan && !policy->plan(policy, slots, error))
        return false;
    for (size_t i = 0; i < slots->count;) {
        Slot *slot = &slots->items[i];
        const Turn turn = choose(loop, slot);
        *has_run |= turn.runs_left > 0;
        const size_t attempts = point_attempts(slot_point(slot));
        if (turn.runs_left > 0 && !take(loop, slot, &turn, error))
            return false;
        i += point_attempts(slot_point(slot)) == attempts || !keeps_turn(slot);
    }
    slots_swap_pairs(slots);
    return true;
}

bool loop_run(const Policy *policy, Slots *slots, Error *error) {
    Loop loop = {policy, slots, .start_s = NAN};
    bool ok;
    bool has_run;
    do
        ok = go_round(&loop, &has_run, error);
    while (ok && has_run && !(policy->is_decided && policy->is_decided(policy, slots)));
    progress_clear();
    return ok;
}
