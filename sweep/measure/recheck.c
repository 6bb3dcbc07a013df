#include "measure/recheck.h"

#include "analyse/claims/work.h"
#include "base/units.h"
#include "measure/loop.h"

enum { MOST_TRIES = 5 };

/* More than a machine drifts by. */
static const double least_change = 1.5;
static const double least_change_of_one_run = 3;

static const double least_change_of_count = 1.01;

static const double longest_wanted_s = 10;

/* The slowest point shows a change best, so long as it does not hold the run up. */
static bool is_better(const Point *point, const Point *best) {
    const double seconds = point->total.estimate;
    if (!best)
        return true;
    return best->total.estimate > longest_wanted_s
               ? seconds < best->total.estimate
               : seconds > best->total.estimate && seconds <= longest_wanted_s;
}

static Slot choose_point(Session *session) {
    const Slots slots = slots_of_sessions(session->pool, session, 1);
    Slot best = {0};
    for (const Slot *slot = slots.items; slot < slots.items + slots.count; slot++) {
        const Point *point = slot_point(slot);
        /* The very first run may have been a warm-up. */
        const size_t least_samples = slot == slots.items ? 2 : 1;
        if (point->total.count >= least_samples && point->failed_count == 0 &&
            is_better(point, best.sweep ? slot_point(&best) : NULL))
            best = *slot;
    }
    return best;
}

/* Even by its quickest run, and without all that lost time and disk reads can explain. */
static bool is_slower(const Point *point, const Point *other, double factor) {
    if (metrics[point->total.metric].is_profiled)
        return point->total.count == 0 ||
               point->total.estimate > least_change_of_count * other->total.estimate;
    const double limit_s = fmax(factor * other->total.estimate, other->total.estimate + LEAST_UNEXPLAINED_S);
    for (size_t run = 0; run < point->run_count; run++)
        if (point->own_s[run] <= limit_s)
            return false;
    return true;
}

/* The context is the point as it was. */
static Turn recheck_turn(const Policy *policy, const Slot *slot) {
    const Point *now = slot_point(slot);
    const bool is_open = now->total.count == slot->runs && slot->runs < MOST_TRIES &&
                         is_slower(now, policy->context, least_change);
    Turn turn = turn_of(is_open);
    turn.keep = KEEP_UNSTORED;
    return turn;
}

bool recheck_target(Session *session, Error *error) {
    const Slot chosen = choose_point(session);
    if (!chosen.sweep)
        return true;
    Point *then = slot_point(&chosen);
    Sweep again = {.name = chosen.sweep->name, .metric = chosen.sweep->metric};
    Point *now = sweep_add_point(session->pool, &again, then->n);
    now->nominal_n = then->nominal_n;
    now->parameters = then->parameters;
    now->hash = then->hash;
    Slots slots = {0};
    slots_add_sweep(&slots, session, &again);
    if (!loop_run(&(Policy){.turn = recheck_turn, .context = then}, &slots, error))
        return false;
    const Label n = units_count(then->n);
    if (now->total.count < point_attempts(now))
        return fail_input(error, "the target has changed: n = %s, which had finished, no longer does: %s",
                          n.text, now->detail ? now->detail : "it was cut short");
    const Metric *metric = &metrics[again.metric];
    return (!is_slower(now, then, least_change) &&
            !is_slower(then, now, then->run_count > 1 ? least_change : least_change_of_one_run)) ||
           fail_input(error, "the target has changed: n = %s took %s, and now takes %s", n.text,
                      metric->label(then->total.estimate).text, metric->label(now->total.estimate).text);
}
