#include "search/crowd.h"

#include <math.h>
#include <string.h>

enum { FORAGERS_A_TILE = 3, TARGETS_A_TILE = 6 };

static const int64_t WHOLE_PATCH = (int64_t)1 << 32;

static inline uint32_t cuts_for(uint32_t rows, uint32_t rows_a_tile) {
    return rows < CROWDED_ROWS ? 1 : (uint32_t)sqrtf((float)rows / (float)rows_a_tile);
}

typedef struct {
    uint32_t side, cuts;
    bool winds; /* every other line of tiles runs backwards, so that no step is long */
} Tiling;

/* A coordinate times the side wraps to its place within the patch. */
KERNEL uint32_t tile_of(Tiling tiling, uint32_t x, uint32_t y) {
    const uint32_t across = scale_to(x * tiling.side, tiling.cuts),
                   up = scale_to(y * tiling.side, tiling.cuts);
    return up * tiling.cuts + (tiling.winds && up % 2 ? tiling.cuts - 1 - across : across);
}

static void copy_rows(void *to, const void *from, Range rows) {
    if (to)
        memcpy((uint32_t *)to + rows.first, (const uint32_t *)from + rows.first,
               (rows.end - rows.first) * sizeof(uint32_t));
}

/* A counting sort through the same rows of spare. It leaves the start of each tile, and then the end. */
KERNEL void sort_by_tile(Table table, Table spare, Range rows, Tiling tiling, uint32_t *starts) {
    const uint32_t tiles = tiling.cuts * tiling.cuts;
    uint32_t *cursors = starts + 1;
    starts[0] = rows.first;
    memset(cursors, 0, tiles * sizeof *cursors);
    for (size_t row = rows.first; row < rows.end; row++)
        cursors[tile_of(tiling, table.x[row], table.y[row])]++;
    counts_to_starts(cursors, (Range){0, tiles}, rows.first);
    for (size_t row = rows.first; row < rows.end; row++)
        table_copy_row(spare, cursors[tile_of(tiling, table.x[row], table.y[row])]++, table, row);
    copy_rows(table.x, spare.x, rows);
    copy_rows(table.y, spare.y, rows);
    copy_rows(table.id, spare.id, rows);
    copy_rows(table.energy, spare.energy, rows);
    copy_rows(table.size, spare.size, rows);
}

KERNEL int64_t tile_strip(const World *world, uint32_t strip) {
    const uint32_t side = world->rules.patches, *start = world->scratch.square_start + (size_t)strip * side;
    uint32_t most = 0;
#pragma omp simd reduction(max : most)
    for (size_t column = 0; column < side; column++)
        most = start[column + 1] - start[column] > most ? start[column + 1] - start[column] : most;
    for (size_t column = 0; most >= CROWDED_ROWS && column < side; column++) {
        const Range rows = {start[column], start[column + 1]};
        const Tiling tiling = {side, cuts_for(rows.end - rows.first, FORAGERS_A_TILE), false};
        if (tiling.cuts > 1)
            sort_by_tile(world->foragers, world->scratch.foragers, rows, tiling,
                         world->scratch.keys + rows.first);
    }
    return 0;
}
KERNEL_CLONES(tile_strip);

void crowd_sort_foragers(World *world) {
    parallel_sum(world->rules.threads, world->rules.patches, tile_strip_clones[world->rules.vectors], world);
}

void crowd_sort_targets(const World *world, Range targets) {
    const Tiling tiling = {world->rules.patches, cuts_for(targets.end - targets.first, TARGETS_A_TILE), true};
    sort_by_tile(world->targets, world->scratch.targets, targets, tiling,
                 world->scratch.nearest + targets.first);
}

Crowd crowd_around(const World *world, Grid grid, uint32_t strip, Range targets) {
    const uint32_t column = scale_to(world->targets.x[targets.first], grid.side);
    const uint32_t *start = grid.start + (size_t)strip * grid.side + column;
    uint32_t left = UINT32_MAX, right = 0, bottom = UINT32_MAX, top = 0;
    for (size_t row = targets.first; row < targets.end; row++) {
        const uint32_t x = world->targets.x[row] * grid.side, y = world->targets.y[row] * grid.side;
        left = x < left ? x : left;
        right = x > right ? x : right;
        bottom = y < bottom ? y : bottom;
        top = y > top ? y : top;
    }
    return (Crowd){grid,
                   world->scratch.keys,
                   column,
                   strip,
                   cuts_for(start[1] - start[0], FORAGERS_A_TILE),
                   left,
                   right,
                   bottom,
                   top};
}

/* The tiles that low to high reach, in the patch that lies `step` patches along. */
static inline Range tiles_between(int64_t low, int64_t high, int step, uint32_t cuts) {
    low -= step * WHOLE_PATCH;
    high -= step * WHOLE_PATCH;
    return (Range){low < 0 ? 0 : scale_to((uint32_t)low, cuts),
                   high >= WHOLE_PATCH ? cuts : scale_to((uint32_t)high, cuts) + 1};
}

static inline size_t step_round(uint32_t place, int step, uint32_t side) {
    const uint32_t next = place + (uint32_t)step;
    return next == side ? 0 : next > side ? side - 1 : next;
}

uint32_t crowd_ranges(const Crowd *crowd, uint32_t margin, Range ranges[CROWD_MOST_RANGES]) {
    const uint32_t side = crowd->grid.side;
    const int64_t reach = (int64_t)margin * side;
    const int64_t left = crowd->left - reach, right = crowd->right + reach;
    const int64_t bottom = crowd->bottom - reach, top = crowd->top + reach;
    uint32_t count = 0;
    for (int up = -(bottom < 0); up <= (top >= WHOLE_PATCH); up++) {
        for (int across = -(left < 0); across <= (right >= WHOLE_PATCH); across++) {
            const uint32_t *start = crowd->grid.start + step_round(crowd->strip, up, side) * side +
                                    step_round(crowd->column, across, side);
            const uint32_t cuts = cuts_for(start[1] - start[0], FORAGERS_A_TILE);
            const uint32_t *tile_start = cuts > 1 ? crowd->tile_start + start[0] : start;
            const Range columns = tiles_between(left, right, across, cuts);
            const Range lines = tiles_between(bottom, top, up, cuts);
            if (count + lines.end - lines.first > CROWD_MOST_RANGES)
                return 0;
            for (size_t line = lines.first; line < lines.end; line++)
                ranges[count++] =
                    (Range){tile_start[line * cuts + columns.first], tile_start[line * cuts + columns.end]};
        }
    }
    return count;
}
