/* A forager with no energy left is queued for cleanup to remove. */
#include "systems/systems.h"

/* Returns what the dead were charged for moving, but did not have. */
KERNEL int64_t starve(const World *world, uint32_t block) {
    const int32_t *energy = world->foragers.energy;
    const Range rows = block_rows(block, world->foragers.count);
    uint32_t *dead = world->scratch.dead + rows.first;
    const uint32_t deaths = rows_between(energy, rows, INT32_MIN, 0, dead);
    int64_t debt = 0;
    for (uint32_t i = 0; i < deaths; i++)
        debt -= energy[dead[i]];
    world->scratch.changes[block].deaths = deaths;
    return debt;
}
KERNEL_CLONES(starve);

static EcoStatus run(World *world, EcoError *error) {
    (void)error;
    world->tally.burnt -= parallel_sum(world->rules.threads, block_count(world->foragers.count),
                                       starve_clones[world->rules.vectors], world);
    return ECO_OK;
}

const System apply_starve = {"apply_starve", .reads = DATA_ROWS | DATA_ENERGY, .writes = DATA_DEATHS,
                             .run = run};
