/* The body of scan.h. The file that includes this defines SCAN_STRIP, and what wide.h needs. */
#include "search/grid.h"
#include "search/scan.h"
#include "search/sort.h"
#include "search/tree.h"
#include "search/wide.h"

/* Evenly spread foragers never come near these limits on what adaptive scans for one batch. */
enum { MOST_SCANNED = 2048, MOST_SCANNED_A_COLUMN = 32 };

/* Up to LANES targets that are neighbours in one strip, and their best foragers so far. */
typedef struct {
    Words x, y, row;
    Reals best, second; /* squared distances; where they are equal, ids have to decide */
} Batch;

typedef struct {
    const World *world;
    Grid grid;
    uint32_t strip, square_width;
} Scan;

WIDE Reals distances_to(const Batch *batch, const Table *foragers, size_t row) {
    const Reals across = __builtin_convertvector((Integers)(batch->x - foragers->x[row]), Reals);
    const Reals up = __builtin_convertvector((Integers)(batch->y - foragers->y[row]), Reals);
    return across * across + up * up;
}

WIDE void meet_foragers(Batch *batch, const Table *foragers, Range range) {
    Words rows = (Words){0} + range.first;
    for (size_t row = range.first; row < range.end; row++, rows += 1) {
        const Reals distance = distances_to(batch, foragers, row);
        batch->row = wide_pick_less(distance, batch->best, rows, batch->row);
        batch->second = wide_min(batch->second, wide_max(batch->best, distance));
        batch->best = wide_min(batch->best, distance);
    }
}

static void break_tie(const World *world, uint32_t target, const Range *ranges, uint32_t range_count) {
    Match match = match_none(world);
    for (uint32_t i = 0; i < range_count; i++)
        match = match_improve(match, &world->foragers, ranges[i], world->targets.x[target],
                              world->targets.y[target]);
    match_store(world, target, match);
}

/* Returns the best distances. Lanes past the last target are computed, and never stored. */
WIDE Reals match_batch(const World *world, Range targets, const Range *ranges, uint32_t range_count) {
    const Reals reach = (Reals){0} + world->rules.reach;
    Batch batch = {wide_load(world->targets.x + targets.first), wide_load(world->targets.y + targets.first),
                   (Words){0} + NO_ROW, reach, reach};
    for (uint32_t i = 0; i < range_count; i++)
        meet_foragers(&batch, &world->foragers, ranges[i]);

    const uint32_t count = targets.end - targets.first;
    const Words nearest = batch.row;
    const Reals best = batch.best;
    if (count == LANES) {
        memcpy(world->scratch.nearest + targets.first, &nearest, sizeof nearest);
        memcpy(world->scratch.distance + targets.first, &best, sizeof best);
    } else {
        for (uint32_t lane = 0; lane < count; lane++)
            match_store(world, targets.first + lane, (Match){best[lane], 0, nearest[lane]});
    }
    uint32_t tied = wide_less(best, reach) & ~wide_less(best, batch.second) & ((1U << count) - 1);
    for (; tied; tied &= tied - 1)
        break_tie(world, targets.first + (uint32_t)__builtin_ctz(tied), ranges, range_count);
    return best;
}

WIDE uint32_t list_ranges(const Scan *scan, uint32_t left, uint32_t right, uint32_t margin, Range *ranges) {
    const uint32_t side = scan->grid.side, strip = scan->strip;
    if (margin > 1 || left == 0 || strip == 0 || right == side - 1 || strip == side - 1)
        return grid_ranges(scan->grid, strip, left, right, margin, ranges);
    const uint32_t *start = scan->grid.start + (size_t)(strip - 1) * side;
    for (int i = 0; i < 3; i++, start += side)
        ranges[i] = (Range){start[left - 1], start[right + 2]};
    return 3;
}

WIDE bool too_crowded(const Range *ranges, uint32_t range_count, uint32_t columns) {
    uint32_t foragers = 0;
    for (uint32_t i = 0; i < range_count; i++)
        foragers += ranges[i].end - ranges[i].first;
    return foragers > MOST_SCANNED + MOST_SCANNED_A_COLUMN * columns;
}

/* Returns false if the targets have to be deferred. */
WIDE bool search_batch(const Scan *scan, Range targets) {
    const World *world = scan->world;
    const uint32_t left = scale_to(world->targets.x[targets.first], scan->grid.side);
    const uint32_t right = scale_to(world->targets.x[targets.end - 1], scan->grid.side);
    const uint32_t lanes = (1U << (targets.end - targets.first)) - 1;
    for (uint32_t margin = 1; margin <= GRID_WIDEST_MARGIN; margin *= 2) {
        Range ranges[GRID_MOST_RANGES];
        const uint32_t range_count = list_ranges(scan, left, right, margin, ranges);
        if (world->rules.search == SEARCH_ADAPTIVE && too_crowded(ranges, range_count, right - left))
            return false;
        const Reals best = match_batch(world, targets, ranges, range_count);
        const uint64_t covered = (uint64_t)margin * scan->square_width;
        if (covered >= world->rules.radius ||
            (wide_less(best, (Reals){0} + length_squared((uint32_t)covered)) & lanes) == lanes)
            return true;
    }
    return false;
}

WIDE_TARGET int64_t SCAN_STRIP(void *context, uint32_t strip) {
    const World *world = context;
    const uint32_t side = sort_grid_side(&world->rules), end = world->scratch.strip_start[strip + 1];
    const Scan scan = {world, {side, world->scratch.square_start}, strip, grid_square_width(side)};
    int64_t deferred = 0;
    for (uint32_t first = world->scratch.strip_start[strip]; first < end; first += LANES) {
        const Range targets = {first, end - first < LANES ? end : first + LANES};
        if (search_batch(&scan, targets))
            continue;
        for (uint32_t row = targets.first; row < targets.end; row++, deferred++)
            world->scratch.nearest[row] = DEFERRED_ROW;
    }
    return deferred;
}
