#include "measure/slots.h"

#include "analyse/estimate.h"
#include "analyse/forecast.h"

#include <math.h>
#include <stdlib.h>

void slots_add(Pool *pool, Slots *slots, Session *session, Sweep *sweep, Point *point) {
    const Slot slot = {session, sweep, (size_t)(point - sweep->points), .pairing = slots->count,
                       .cost_s = NAN};
    *POOL_APPEND(pool, slots->items, slots->count) = slot;
}

void slots_add_sweep(Slots *slots, Session *session, Sweep *sweep) {
    for (size_t i = 0; i < sweep->point_count; i++)
        slots_add(session->pool, slots, session, sweep, &sweep->points[i]);
}

static size_t pairing_of(const Slots *slots, size_t candidate_count, const Slot *slot, bool has_one_sweep) {
    for (size_t i = 0; i < candidate_count; i++) {
        const Slot *other = &slots->items[i];
        const bool is_same_cell = slot->sweep->kind != SWEEP_GRID || other->index == slot->index;
        if (slot_point(other)->n == slot_point(slot)->n && is_same_cell &&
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
    FOR_EACH (Session, session, sessions, session_count) {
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

void slots_swap_pairs(Slots *slots) {
    for (size_t i = 1; i < slots->count; i++) {
        if (slots->items[i].pairing == slots->items[i - 1].pairing) {
            const Slot first = slots->items[i - 1];
            slots->items[i - 1] = slots->items[i];
            slots->items[i] = first;
        }
    }
}

/* After --resume, the samples stand in for the wall clock. */
static double known_cost_s(const Slot *slot) {
    const bool has_only_samples = isnan(slot->cost_s) && slot->sweep->metric == METRIC_TIME;
    return has_only_samples ? point_cost(slot_point(slot), THE_WHOLE).value : slot->cost_s;
}

typedef struct {
    const Slots *slots;
    const Sweep *sweep;
} SweepSlots;

static SizeCost cost_of_slot(const void *items, size_t index) {
    const SweepSlots *of = items;
    const Slot *slot = &of->slots->items[index];
    return (SizeCost){slot_point(slot)->n, slot->sweep == of->sweep ? known_cost_s(slot) : NAN};
}

double slots_expected_cost_s(const Slots *slots, const Slot *slot) {
    /* Sizes are counted side by side, so one's wait says nothing of the next. */
    if (slot->sweep->metric == METRIC_INSTRUCTIONS)
        return NAN;
    if (!isnan(known_cost_s(slot)))
        return known_cost_s(slot);
    const double n = slot_point(slot)->n;
    return local_power_cost(
        local_power_below(n, &(SweepSlots){slots, slot->sweep}, slots->count, cost_of_slot), n);
}
