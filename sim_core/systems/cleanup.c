/* The one system that adds and removes rows. It ends the tick. */
#include "systems/cleanup.h"

#include "systems/systems.h"

static void plan_foragers(World *world) {
    uint32_t births = 0, deaths = 0;
    for (uint32_t block = 0; block < block_count(world->foragers.count); block++) {
        BlockChanges *changes = &world->scratch.changes[block];
        changes->destination = block * BLOCK_ROWS + births - deaths;
        changes->earlier_births = births;
        births += changes->births;
        deaths += changes->deaths;
    }
    world->tally.births = births;
    world->tally.deaths = deaths;
}

static EcoStatus run(World *world, EcoError *error) {
    plan_foragers(world);
    const uint64_t born = world->tally.births;
    uint64_t sown = 0;
    for (uint32_t i = 0; i < world->season.sowing_count; i++)
        sown += world->season.sowings[i].count;
    if (world->next_forager_id + born >= UINT32_MAX || world->next_target_id + sown >= UINT32_MAX)
        return eco_fail(error, ECO_BROKEN, "a table has used up its 2^32 ids; run fewer ticks");
    const EcoStatus status = world_reserve(world, world->foragers.count + born - world->tally.deaths,
                                           world->targets.count + sown, error);
    if (status != ECO_OK)
        return status;
    cleanup_foragers(world);
    cleanup_targets(world);
    world->tick++;
    return ECO_OK;
}

const System cleanup = {"cleanup", .reads = DATA_SEASON | DATA_MEALS | DATA_BIRTHS | DATA_DEATHS,
                        .writes = DATA_ROWS | DATA_POSITIONS | DATA_ENERGY | DATA_SIZE, .run = run};
