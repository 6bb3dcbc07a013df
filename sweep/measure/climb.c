#include "measure/climb.h"

#include "analyse/claims/work.h"
#include "analyse/seeds.h"
#include "analyse/settled.h"
#include "measure/extend.h"
#include "measure/rounds.h"
#include "model/kinds.h"

#include <math.h>

enum { LEAST_SAMPLES = 2, CHEAP_SAMPLES = 20, DISTURBED_SAMPLES = 15 };

/* How much of the run's time a point may take to get those. */
static const double cheap_s = 0.08;
static const double disturbed_s = 10;

typedef struct {
    Session *session;
    const Slots *slots;
} Climb;

static size_t affordable(double allowed_s, double cost_s, size_t least, size_t most) {
    return (size_t)fmin((double)most, fmax((double)least, allowed_s / cost_s));
}

/* How many samples the point should have, going by those that it has. */
static size_t samples_needed(const Slots *slots, const Slot *slot) {
    const Plan *plan = &slot->session->run->plan;
    const Point *point = slot_point(slot);
    if (!plan->settles)
        return plan->repetitions;
    if (work_is_unsure(slot->sweep, point))
        return RAREST_KIND + 1;
    /* The seeds share the time that a point may take. */
    const double cost_s = slots_expected_cost_s(slots, slot) * fmax(1, (double)point->seeds.names.count);
    /* A speed-up is a ratio of two minima, which no curve through the others can put right. */
    const size_t least = sweep_is_study(slot->sweep) ? plan->repetitions : slot->least_samples;
    const size_t usual =
        affordable(cheap_s, cost_s, least > LEAST_SAMPLES ? least : LEAST_SAMPLES, CHEAP_SAMPLES);
    if (point_repetitions(point) < usual || point_is_settled(point))
        return usual;
    const size_t most = affordable(disturbed_s, cost_s, plan->repetitions, DISTURBED_SAMPLES);
    return point_repetitions(point) < most ? point_repetitions(point) + 1 : most;
}

static Turn climb_turn(const Policy *policy, const Slot *slot) {
    const Climb *climb = policy->context;
    const Point *point = slot_point(slot);
    const bool may_skip =
        extend_may_skip(slot) && (seeds_are_missing(point) || point_cost(point, THE_WHOLE).count == 0);
    const bool was_cut = may_skip && point->cut_count > 0 && !point->timed_out;
    if (was_cut || extend_skips(climb->slots, slot))
        return turn_of(0);
    Turn turn = turn_of(rounds_samples_left(slot, samples_needed(climb->slots, slot)));
    /* A forecast can be far too low, as before a cliff. */
    if (may_skip)
        turn.attempt.cut_after_s = 2 * rounds_patient_cut_s(slot->session->run);
    const bool warms_up =
        !slot->session->run->plan.settles || slot->session->job->config->measure.warmup.text;
    return warms_up ? rounds_warm_up(slot, turn) : turn;
}

static bool is_idle(const Policy *policy, const Slots *slots) {
    for (size_t i = 0; i < slots->count; i++)
        if (climb_turn(policy, &slots->items[i]).runs_left > 0)
            return false;
    return true;
}

static void mark_doubtful(const Run *run, const Sweep *sweep, Slots *slots) {
    Pool pool = {0};
    const bool *is_doubtful = sweep_doubtful_points(&pool, sweep);
    FOR_EACH (Slot, slot, slots->items, slots->count)
        if (slot->sweep == sweep && is_doubtful[slot->index] &&
            point_repetitions(slot_point(slot)) < run->plan.repetitions)
            slot->least_samples = point_repetitions(slot_point(slot)) + 1;
    pool_free(&pool);
}

static bool plan_round(const Policy *policy, Slots *slots, Error *error) {
    Session *session = ((const Climb *)policy->context)->session;
    Sweep *const sweeps = session->run->results.sweeps;
    const size_t count = session->run->results.sweep_count;
    for (size_t i = 0; i < count; i++)
        if (!extend_sweep(session, &sweeps[i], slots, error))
            return false;
    const bool is_last_look = session->run->plan.settles && is_idle(policy, slots);
    for (size_t i = 0; is_last_look && i < count; i++)
        if (sweeps[i].kind == SWEEP_CURVE && !sweep_is_study(&sweeps[i]))
            mark_doubtful(session->run, &sweeps[i], slots);
    return true;
}

bool climb_measure(Session *session, Error *error) {
    Slots slots = slots_of_sessions(session->pool, session, 1);
    Climb climb = {session, &slots};
    return loop_run(&(Policy){climb_turn, plan_round, .context = &climb}, &slots, error);
}
