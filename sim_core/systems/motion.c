/* Each forager holds a random velocity for some ticks, and burns energy for its speed and size. The
 * velocity is a function of id and tick, so it takes no column. */
#include "systems/systems.h"
#include "world/random.h"

#include <math.h>
#include <stdlib.h>

enum {
    TICKS_A_HEADING = 32,
    TOP_VELOCITY = 1 << 15,
    TYPICAL_EFFORT = TOP_VELOCITY + LARGEST_SIZE * 3 / 16 /* two half speeds, and a typical size / 4 */
};

typedef struct {
    Table foragers;
    uint32_t key, tick;
    float stride; /* coordinate units for each unit of velocity */
    float cost;   /* energy for each unit of effort */
} Movement;

KERNEL int64_t move(const Movement *shared, uint32_t block) {
    const Movement movement = *shared;
    const Table foragers = movement.foragers;
    const Range rows = block_rows(block, foragers.count);
    int32_t burnt = 0;
#pragma omp simd reduction(+ : burnt)
    for (size_t row = rows.first; row < rows.end; row++) {
        const uint32_t id = foragers.id[row], leg = (movement.tick + id) / TICKS_A_HEADING;
        const uint32_t heading = random_draw(random_draw(movement.key, id), leg);
        const int32_t across = (int32_t)(heading >> 16) - TOP_VELOCITY;
        const int32_t up = (int32_t)(heading & 0xffff) - TOP_VELOCITY;
        const int32_t effort = abs(across) + abs(up) + foragers.size[row] / 4;
        const int32_t burn = (int32_t)((float)effort * movement.cost);
        foragers.x[row] += (uint32_t)(int32_t)((float)across * movement.stride);
        foragers.y[row] += (uint32_t)(int32_t)((float)up * movement.stride);
        foragers.energy[row] -= burn;
        burnt += burn;
    }
    return burnt;
}
KERNEL_CLONES(move);

static EcoStatus run(World *world, EcoError *error) {
    (void)error;
    const Rules *rules = &world->rules;
    const float seconds = world_step_seconds(world);
    /* In a tiny world, a step stops at a quarter of the way round. */
    const double longest_step = fmin(TOP_SPEED * (double)seconds / rules->side, 0.25) * 0x1p32;
    Movement movement = {world->foragers, random_key(rules->seed, RANDOM_HEADING, 0), world->tick,
                         (float)(longest_step / TOP_VELOCITY), seconds * TYPICAL_BURN / TYPICAL_EFFORT};
    world->tally.burnt += parallel_sum(rules->threads, block_count(world->foragers.count),
                                       move_clones[rules->vectors], &movement);
    return ECO_OK;
}

const System motion = {"motion", .reads = DATA_SEASON | DATA_INPUTS | DATA_SIZE,
                       .writes = DATA_POSITIONS | DATA_ENERGY, .run = run};
