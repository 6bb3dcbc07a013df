#include "search/grid.h"
#include "search/sort.h"
#include "world/world.h"

#include <math.h>

enum { SAMPLED_TARGETS = 2048 };

double world_density(const World *world) {
    return world->foragers.count / (world->rules.side * world->rules.side);
}

static uint32_t count_in_reach(const World *world, uint32_t x, uint32_t y) {
    const Table *foragers = &world->foragers;
    const Grid grid = {world->rules.cells, world->scratch.square_start};
    const uint32_t column = scale_to(x, grid.side);
    Range ranges[GRID_MOST_RANGES];
    const uint32_t range_count = grid_ranges(grid, scale_to(y, grid.side), column, column, 1, ranges);
    uint32_t count = 0;
    for (uint32_t i = 0; i < range_count; i++) {
        for (uint32_t row = ranges[i].first; row < ranges[i].end; row++)
            count += distance_squared(x - foragers->x[row], y - foragers->y[row]) < world->rules.reach;
    }
    return count;
}

double world_in_reach(World *world) {
    const Table *targets = &world->targets;
    const uint32_t stride = targets->count / SAMPLED_TARGETS + 1;
    sort_table(world, &world->foragers, &world->scratch.foragers, world->rules.cells);
    uint64_t found = 0, sampled = 0;
    for (uint32_t row = 0; row < targets->count; row++) {
        if (targets->id[row] % stride == 0) {
            found += count_in_reach(world, targets->x[row], targets->y[row]);
            sampled++;
        }
    }
    return sampled ? (double)found / (double)sampled : NAN;
}

uint64_t world_working_set_bytes(const World *world) {
    const uint64_t forager_bytes = sizeof(uint32_t) * (2 * 5 + 1) + sizeof(uint64_t); /* tables, key, claim */
    const uint64_t target_bytes = sizeof(uint32_t) * (3 + 2) + 1;                     /* table, match, flag */
    const uint64_t side = sort_grid_side(&world->rules);
    return world->foragers.count * forager_bytes + world->targets.count * target_bytes +
           side * side * sizeof(uint32_t);
}
