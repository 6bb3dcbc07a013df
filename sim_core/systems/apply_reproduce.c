/* A full forager halves its energy and size, and is queued for cleanup to copy. */
#include "systems/systems.h"

/* Returns the energy lost to rounding. */
KERNEL int64_t split(const World *world, uint32_t block) {
    const Table *foragers = &world->foragers;
    const Range rows = block_rows(block, foragers->count);
    uint32_t *parents = world->scratch.parents + rows.first;
    const uint32_t births = rows_between(foragers->energy, rows, FULL_ENERGY, INT32_MAX, parents);
    int64_t lost = 0;
    for (uint32_t i = 0; i < births; i++) {
        lost += foragers->energy[parents[i]] % 2;
        foragers->energy[parents[i]] /= 2;
        foragers->size[parents[i]] /= 2;
    }
    world->scratch.changes[block].births = births;
    return lost;
}
KERNEL_CLONES(split);

static EcoStatus run(World *world, EcoError *error) {
    (void)error;
    world->tally.burnt += parallel_sum(world->rules.threads, block_count(world->foragers.count),
                                       split_clones[world->rules.vectors], world);
    return ECO_OK;
}

const System apply_reproduce = {"apply_reproduce", .reads = DATA_ROWS | DATA_ENERGY,
                                .writes = DATA_ENERGY | DATA_SIZE | DATA_BIRTHS, .run = run};
