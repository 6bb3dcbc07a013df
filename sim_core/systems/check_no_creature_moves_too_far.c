/* No forager outruns TOP_SPEED. Rows move between ticks, so foragers are followed by id. */
#include "systems/observer.h"
#include "world/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static Sighting *slot_for(const Observer *observer, uint32_t id) {
    const size_t mask = observer->sighting_slots - 1;
    size_t slot = random_mix(id) & mask;
    while (observer->sightings[slot].id != id && observer->sightings[slot].id != NO_ROW)
        slot = (slot + 1) & mask;
    return &observer->sightings[slot];
}

static EcoStatus remember(const World *world, Observer *observer, EcoError *error) {
    const Table *foragers = &world->foragers;
    size_t slots = 1;
    while (slots <= 2 * (size_t)foragers->count)
        slots *= 2;
    if (slots > observer->sighting_slots) {
        observer_release(observer);
        observer->sightings = malloc(slots * sizeof(Sighting));
        if (!observer->sightings)
            return eco_fail(error, ECO_OUT_OF_MEMORY, "out of memory");
        observer->sighting_slots = slots;
    }
    memset(observer->sightings, 0xff, observer->sighting_slots * sizeof(Sighting));
    for (uint32_t row = 0; row < foragers->count; row++)
        *slot_for(observer, foragers->id[row]) =
            (Sighting){foragers->id[row], foragers->x[row], foragers->y[row]};
    return ECO_OK;
}

static EcoStatus check(const World *world, Observer *observer, EcoError *error) {
    const Table *foragers = &world->foragers;
    const double rounding = 1 + 1e-6, limit = TOP_SPEED * 1e-6 * world->step_microseconds * rounding;
    uint32_t culprit = NO_ROW; /* the lowest id, so that the message is the same for every search */
    double culprit_step = 0;
    for (uint32_t row = 0; row < foragers->count; row++) {
        const Sighting *before = slot_for(observer, foragers->id[row]);
        const double across = (int32_t)(foragers->x[row] - before->x),
                     up = (int32_t)(foragers->y[row] - before->y);
        const double step = fmax(fabs(across), fabs(up)) * 0x1p-32 * world->rules.side;
        if (step > limit && before->id < culprit) {
            culprit = before->id;
            culprit_step = step;
        }
    }
    if (culprit != NO_ROW)
        return eco_fail(error, ECO_VIOLATED, "forager %u moved %.4g along an axis, and the limit is %.4g",
                        culprit, culprit_step, limit);
    return remember(world, observer, error);
}

const System check_no_creature_moves_too_far = {"check_no_creature_moves_too_far",
                                                .reads = DATA_ROWS | DATA_POSITIONS | DATA_INPUTS,
                                                .check = check, .begin = remember};
