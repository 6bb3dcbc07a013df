#include "harness/faults.h"

#include "world/words.h"

static bool due(const World *world) {
    return world->tick + 1 >= FAULT_TICK;
}

static EcoStatus teleport(World *world, EcoError *error) {
    (void)error;
    for (uint32_t row = 0; due(world) && row < world->foragers.count; row++)
        world->foragers.x[row] += world->foragers.id[row] % 10 == 9 ? 1U << 31 : 0;
    return ECO_OK;
}

/* The energy is booked, so that the balance holds and only the population is wrong. */
static EcoStatus glut(World *world, EcoError *error) {
    (void)error;
    for (uint32_t row = 0; due(world) && row < world->foragers.count; row++) {
        world->foragers.energy[row] += FULL_ENERGY;
        world->tally.fed += FULL_ENERGY;
    }
    return ECO_OK;
}

static EcoStatus leak(World *world, EcoError *error) {
    (void)error;
    for (uint32_t row = 0; due(world) && row < world->foragers.count; row++)
        world->foragers.energy[row]--;
    return ECO_OK;
}

/* The classic bug of a grid: the search does not look across the seam. */
static EcoStatus blind(World *world, EcoError *error) {
    (void)error;
    uint32_t *nearest = world->scratch.nearest;
    for (uint32_t row = 0; due(world) && row < world->targets.count; row++) {
        if (nearest[row] == NO_ROW)
            continue;
        const int64_t across = (int64_t)world->targets.x[row] - world->foragers.x[nearest[row]];
        if (across < INT32_MIN || across > INT32_MAX)
            nearest[row] = NO_ROW;
    }
    return ECO_OK;
}

/* A state that breaks no rule, but is not the one that brute reaches. */
static EcoStatus drift(World *world, EcoError *error) {
    (void)error;
    if (world->tick >= FAULT_TICK && world->rules.search != SEARCH_BRUTE) /* cleanup has counted this tick */
        world->next_target_id++;
    return ECO_OK;
}

static EcoStatus crash(World *world, EcoError *error) {
    return due(world) ? eco_fail(error, ECO_BROKEN, "the injected fault stopped the run") : ECO_OK;
}

const Fault faults[FAULT_COUNT] = {
    {{"teleport", .writes = DATA_POSITIONS, .run = teleport}, &motion, &check_no_creature_moves_too_far},
    {{"glut", .writes = DATA_ENERGY, .run = glut}, &apply_eat, &check_population_bounded},
    {{"leak", .writes = DATA_ENERGY, .run = leak}, &apply_eat, &check_energy_balance},
    {{"blind", .reads = DATA_POSITIONS | DATA_MATCHES, .writes = DATA_MATCHES, .run = blind},
     &next_event,
     &check_nearest_matches_brute},
    {{"drift", .writes = DATA_ROWS, .run = drift}, &cleanup, &check_hash_matches},
    {{"crash", .run = crash}, &food_spawn, NULL},
};

EcoStatus fault_find(const char *name, const Fault **fault, EcoError *error) {
    const char *names[FAULT_COUNT + 1] = {NULL};
    for (size_t i = 0; i < FAULT_COUNT; i++)
        names[i] = faults[i].system.name;
    unsigned index;
    const EcoStatus status = words_choose(names, name, &index, error);
    if (status == ECO_OK)
        *fault = &faults[index];
    return status;
}

void fault_inject(const Fault *fault, Schedule *schedule) {
    if (fault)
        schedule_add(schedule, &fault->system, fault->after);
}
