/* Foragers grow up to a largest size: a full one half as fast as an empty one. */
#include "systems/systems.h"

enum { FASTEST_GROWTH = LARGEST_SIZE / 8 /* a second */ };

KERNEL int64_t grow(const World *world, uint32_t block) {
    const Table foragers = world->foragers;
    const Range rows = block_rows(block, foragers.count);
    const float pace = world_step_seconds(world) * FASTEST_GROWTH / (2 * FULL_ENERGY);
#pragma omp simd
    for (size_t row = rows.first; row < rows.end; row++) {
        const int32_t energy = foragers.energy[row];
        const int32_t hunger = energy < FULL_ENERGY ? FULL_ENERGY - energy : 0;
        const int32_t size = foragers.size[row] + (int32_t)((float)(FULL_ENERGY + hunger) * pace);
        foragers.size[row] = size < LARGEST_SIZE ? size : LARGEST_SIZE;
    }
    return 0;
}
KERNEL_CLONES(grow);

static EcoStatus run(World *world, EcoError *error) {
    (void)error;
    parallel_sum(world->rules.threads, block_count(world->foragers.count), grow_clones[world->rules.vectors],
                 world);
    return ECO_OK;
}

const System growth = {"growth", .reads = DATA_INPUTS | DATA_ENERGY, .writes = DATA_SIZE, .run = run};
