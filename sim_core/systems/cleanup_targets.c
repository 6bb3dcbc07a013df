/* Food regrows where it was eaten: a new target appears at a random spot in the same patch, and
 * takes over the row and id. Patches nest in cells, so that leaves the table sorted. */
#include "search/grid.h"
#include "systems/cleanup.h"

/* Rounding puts `edge` up to two units inside the patch, hence the narrower span. */
static inline uint32_t spot_in_patch(uint32_t at, uint32_t chance, uint32_t patches, uint32_t width) {
    const uint32_t edge = at - scale_to(at * patches, width);
    return edge + scale_to(chance, width - 4);
}

KERNEL int64_t regrow(const World *world, uint32_t block) {
    const Table targets = world->targets;
    const Range rows = block_rows(block, targets.count);
    const uint8_t *eaten = world->scratch.eaten;
    const uint32_t key = random_key(world->rules.seed, RANDOM_REGROWTH, world->tick);
    const uint32_t patches = world->rules.patches, width = grid_square_width(patches);
#pragma omp simd
    for (size_t row = rows.first; row < rows.end; row++) {
        const uint32_t chance = random_draw(key, targets.id[row]), x = targets.x[row], y = targets.y[row];
        const uint32_t moves = 0U - eaten[row];
        targets.x[row] = x + (moves & (spot_in_patch(x, chance, patches, width) - x));
        targets.y[row] = y + (moves & (spot_in_patch(y, chance << 16, patches, width) - y));
    }
    return 0;
}
KERNEL_CLONES(regrow);

static void remove_withered(World *world) {
    Table *targets = &world->targets;
    const uint32_t key = random_key(world->rules.seed, RANDOM_WITHERING, world->tick);
    uint32_t kept = 0;
    for (uint32_t row = 0; row < targets->count; row++) {
        if (world->scratch.eaten[row] && random_draw(key, targets->id[row]) <= world->season.withering)
            continue;
        targets->x[kept] = targets->x[row];
        targets->y[kept] = targets->y[row];
        targets->id[kept++] = targets->id[row];
    }
    targets->count = kept;
}

static void add_sown(World *world, Sowing sowing) {
    Table *targets = &world->targets;
    const uint32_t key = random_key(world->rules.seed, RANDOM_SOWING, world->tick);
    for (uint32_t i = 0; i < sowing.count; i++) {
        const uint32_t row = targets->count++, id = world->next_target_id++, chance = random_draw(key, id);
        targets->x[row] = sowing.x + scale_to(chance, sowing.width);
        targets->y[row] = sowing.y + scale_to(random_draw(chance, id), sowing.width);
        targets->id[row] = id;
    }
}

void cleanup_targets(World *world) {
    const Season *season = &world->season;
    const uint32_t before = world->targets.count;
    parallel_sum(world->rules.threads, block_count(before), regrow_clones[world->rules.vectors], world);
    if (season->withering > 0)
        remove_withered(world);
    for (uint32_t i = 0; i < season->sowing_count; i++)
        add_sown(world, season->sowings[i]);
    if (season->sowing_count > 0 || world->targets.count != before)
        world->targets_sorted = false;
}
