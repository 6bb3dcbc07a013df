#include "measure/rounds.h"

#include "base/units.h"
#include "measure/progress.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Slots *slots;
    size_t repetitions;
    size_t warm_ups_left; /* rounds of them, after the one that is running */
} Rounds;

void slots_add(Pool *pool, Slots *slots, Session *session, Sweep *sweep, Point *point) {
    const Slot slot = {session, sweep, point, .pairing = slots->count, .cost_s = NAN};
    *POOL_APPEND(pool, slots->items, slots->count) = slot;
}

static size_t pairing_of(const Slots *slots, size_t candidate_count, const Slot *slot, bool has_one_sweep) {
    for (size_t i = 0; i < candidate_count; i++) {
        const Slot *other = &slots->items[i];
        const bool is_same_cell = slot->sweep->kind != SWEEP_GRID ||
                                  other->point - other->sweep->points == slot->point - slot->sweep->points;
        if (other->point->n == slot->point->n && is_same_cell &&
            (has_one_sweep || text_equal(other->sweep->name, slot->sweep->name)))
            return other->pairing;
    }
    return slot->pairing;
}

static int by_pairing(const void *first, const void *second) {
    const Slot *a = first;
    const Slot *b = second;
    if (a->pairing != b->pairing)
        return a->pairing < b->pairing ? -1 : 1;
    return (a->session > b->session) - (a->session < b->session);
}

Slots slots_of_sessions(Pool *pool, Session *sessions, size_t session_count) {
    Slots slots = {0};
    for (Session *session = sessions; session < sessions + session_count; session++) {
        const size_t earlier_count = slots.count;
        const bool has_one_sweep =
            session->run->results.sweep_count == 1 && sessions->run->results.sweep_count == 1;
        for (size_t i = 0; i < session->run->results.sweep_count; i++) {
            Sweep *sweep = &session->run->results.sweeps[i];
            for (size_t j = 0; sweep->kind != SWEEP_REFERENCE && j < sweep->point_count; j++) {
                slots_add(pool, &slots, session, sweep, &sweep->points[j]);
                Slot *slot = &slots.items[slots.count - 1];
                slot->pairing = pairing_of(&slots, earlier_count, slot, has_one_sweep);
            }
        }
    }
    if (slots.count > 0)
        qsort(slots.items, slots.count, sizeof *slots.items, by_pairing);
    return slots;
}

static size_t samples_wanted(const Rounds *rounds, const Slot *slot) {
    const size_t attempts = point_attempts(slot->point);
    const bool is_open =
        attempts < rounds->repetitions && session_can_sample(slot->session, slot->sweep, slot->point);
    return is_open ? rounds->repetitions - attempts : 0;
}

static size_t warm_up_count(const Slot *slot) {
    return slot->session->target->warms_itself_up ? 0
                                                  : (size_t)slot->session->job->config->measure.warmup.number;
}

/* Unknown until every point has been tried once, since the last is often most of the cost. */
static double seconds_left(const Rounds *rounds) {
    double left_s = 0;
    for (size_t i = 0; i < rounds->slots->count && !isnan(left_s); i++) {
        const Slot *slot = &rounds->slots->items[i];
        const size_t wanted = samples_wanted(rounds, slot);
        if (wanted > 0)
            left_s += (double)(wanted + rounds->warm_ups_left) * slot->cost_s;
    }
    return left_s;
}

static bool take(const Rounds *rounds, Slot *slot, Keep keep, Error *error) {
    if (progress_is_due(slot->cost_s)) {
        const Label n = units_count(slot->point->n);
        if (keep == KEEP_TROUBLE)
            progress_show(seconds_left(rounds), "warming up %s at n = %s", slot->sweep->name, n.text);
        else
            progress_show(seconds_left(rounds), "round %zu of %zu, %s at n = %s",
                          point_attempts(slot->point) + 1, rounds->repetitions, slot->sweep->name, n.text);
    }
    const double start_s = slot->session->clock->now_s();
    const bool ok = session_sample(slot->session, slot->sweep, slot->point, PLAIN_ATTEMPT, keep, error);
    slot->cost_s = slot->session->clock->now_s() - start_s;
    return ok;
}

static bool warm_up(Rounds *rounds, Error *error) {
    Slots *slots = rounds->slots;
    for (size_t i = 0; i < slots->count; i++)
        if (warm_up_count(&slots->items[i]) > rounds->warm_ups_left)
            rounds->warm_ups_left = warm_up_count(&slots->items[i]);
    while (rounds->warm_ups_left > 0) {
        rounds->warm_ups_left--;
        for (Slot *slot = slots->items; slot < slots->items + slots->count; slot++)
            if (warm_up_count(slot) > rounds->warm_ups_left && samples_wanted(rounds, slot) > 0 &&
                !take(rounds, slot, KEEP_TROUBLE, error))
                return false;
    }
    return true;
}

/* Whichever of a pair runs second may find the machine warmer, so neither always does. */
static void swap_pairs(Slots *slots) {
    for (size_t i = 1; i < slots->count; i++) {
        if (slots->items[i].pairing == slots->items[i - 1].pairing) {
            const Slot first = slots->items[i - 1];
            slots->items[i - 1] = slots->items[i];
            slots->items[i] = first;
        }
    }
}

bool rounds_run(Slots *slots, size_t repetitions, Error *error) {
    Rounds rounds = {.slots = slots, .repetitions = repetitions};
    if (!warm_up(&rounds, error))
        return false;

    /* A point that comes within reach late catches up in rounds after the last. */
    bool is_wanting = true;
    for (size_t round = 0; is_wanting; round++) {
        is_wanting = false;
        for (size_t i = 0; i < slots->count; i++) {
            Slot *slot = &slots->items[i];
            if (samples_wanted(&rounds, slot) == 0)
                continue;
            is_wanting = true;
            if (point_attempts(slot->point) <= round && !take(&rounds, slot, KEEP_ALL, error))
                return false;
        }
        swap_pairs(slots);
    }
    return true;
}
