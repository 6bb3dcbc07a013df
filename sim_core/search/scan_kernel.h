/* The body of scan.h. The file that includes this defines SCAN_STRIP, and what wide.h needs. */
#include "search/crowd.h"
#include "search/runs.h"
#include "search/scan.h"
#include "search/sort.h"
#include "search/tree.h"

/* In foragers met: what it costs to search for one target among tiles, and for the tree to take an entity. */
enum { TILED_SEARCH_COST = 96, TREE_COST = 128 };

typedef struct {
    const World *world;
    Grid grid;
    uint32_t strip, square_width;
    int64_t credit; /* the foragers that the strip may still meet before the tree would have been cheaper */
    int64_t deferred;
} Scan;

WIDE uint32_t list_ranges(const Scan *scan, uint32_t left, uint32_t right, uint32_t margin, Range *ranges) {
    const uint32_t side = scan->grid.side, strip = scan->strip;
    if (margin > 1 || left == 0 || strip == 0 || right == side - 1 || strip == side - 1)
        return grid_ranges(scan->grid, strip, left, right, margin, ranges);
    const uint32_t *start = scan->grid.start + (size_t)(strip - 1) * side;
    for (int i = 0; i < 3; i++, start += side)
        ranges[i] = (Range){start[left - 1], start[right + 2]};
    return 3;
}

WIDE uint32_t column_of(const Scan *scan, uint32_t target) {
    return scale_to(scan->world->targets.x[target], scan->grid.side);
}

/* The ranges hold every forager within `covered` of the targets along both axes. True if that settles them.
 */
WIDE bool settles(const Scan *scan, Range targets, const Range *ranges, uint32_t range_count,
                  uint64_t covered) {
    const Reals best = match_batch(scan->world, targets, ranges, range_count);
    const uint32_t lanes = (1U << (targets.end - targets.first)) - 1;
    return covered >= scan->world->rules.radius ||
           (wide_less(best, (Reals){0} + length_squared((uint32_t)covered)) & lanes) == lanes;
}

WIDE bool can_afford(Scan *scan, const Range *ranges, uint32_t range_count) {
    const uint32_t foragers = count_rows(ranges, range_count);
    if (foragers > scan->credit)
        return false;
    scan->credit -= foragers;
    return true;
}

/* Doubles the margin of squares until the targets are settled, or defers them. */
static WIDE_TARGET void search_squares(Scan *scan, Range targets, uint32_t margin) {
    const uint32_t left = column_of(scan, targets.first), right = column_of(scan, targets.end - 1);
    for (; margin <= GRID_WIDEST_MARGIN; margin *= 2) {
        Range ranges[GRID_MOST_RANGES];
        const uint32_t range_count = list_ranges(scan, left, right, margin, ranges);
        if (!can_afford(scan, ranges, range_count))
            break;
        if (settles(scan, targets, ranges, range_count, (uint64_t)margin * scan->square_width))
            return;
    }
    for (uint32_t row = targets.first; row < targets.end; row++, scan->deferred++)
        scan->world->scratch.nearest[row] = DEFERRED_ROW;
}

/* For targets in one square. It starts from a margin of one of that square's tiles. */
static WIDE_TARGET void search_tiles(Scan *scan, Range targets) {
    const Crowd crowd = crowd_around(scan->world, scan->grid, scan->strip, targets);
    for (uint64_t margin = (uint64_t)scan->square_width / crowd.cuts + 1; margin < scan->square_width;
         margin *= 2) {
        Range ranges[CROWD_MOST_RANGES];
        const uint32_t range_count = crowd_ranges(&crowd, (uint32_t)margin, ranges);
        if (range_count == 0 || !can_afford(scan, ranges, range_count))
            break;
        if (settles(scan, targets, ranges, range_count, margin))
            return;
    }
    search_squares(scan, targets, 1);
}

WIDE Range next_batch(uint32_t first, uint32_t end, uint32_t most) {
    return (Range){first, end - first < most ? end : first + most};
}

/* Returns the first target of the next square. */
static WIDE_TARGET uint32_t search_crowded_square(Scan *scan, uint32_t first, uint32_t strip_end) {
    const uint32_t column = column_of(scan, first);
    uint32_t end = first + CROWDED_ROWS;
    while (end < strip_end && column_of(scan, end) == column)
        end++;
    crowd_sort_targets(scan->world, (Range){first, end});
    for (; first < end; first += LANES)
        search_tiles(scan, next_batch(first, end, LANES));
    return end;
}

WIDE uint32_t list_around(const Scan *scan, Range targets, Range *ranges) {
    return list_ranges(scan, column_of(scan, targets.first), column_of(scan, targets.end - 1), 1, ranges);
}

/* These two match the next few targets of the strip, and return the first that is left. */
WIDE uint32_t step_binned(const Scan *scan, uint32_t first, uint32_t end) {
    const Range targets = next_batch(first, end, LANES);
    Range ranges[GRID_MOST_RANGES];
    const uint32_t range_count = list_around(scan, targets, ranges);
    if (count_rows(ranges, range_count) >= FEWEST_ROWS_A_RANGE * range_count) {
        const Range more = next_batch(first, end, RUN_TARGETS);
        Range wider[GRID_MOST_RANGES];
        if (match_by_runs(scan->world, more, wider, list_around(scan, more, wider)))
            return more.end;
    }
    match_batch(scan->world, targets, ranges, range_count);
    return targets.end;
}

WIDE uint32_t step_adaptive(Scan *scan, uint32_t first, uint32_t end) {
    if (end - first > CROWDED_ROWS && column_of(scan, first) == column_of(scan, first + CROWDED_ROWS))
        return search_crowded_square(scan, first, end);
    const Range targets = next_batch(first, end, LANES);
    Range ranges[GRID_MOST_RANGES];
    const uint32_t range_count = list_around(scan, targets, ranges);
    if (count_rows(ranges, range_count) > TILED_SEARCH_COST * LANES) {
        for (uint32_t target = targets.first; target < targets.end; target++)
            search_tiles(scan, (Range){target, target + 1});
    } else if (!settles(scan, targets, ranges, range_count, scan->square_width)) {
        search_squares(scan, targets, 2);
    }
    return targets.end;
}

WIDE_TARGET int64_t SCAN_STRIP(void *context, uint32_t strip) {
    const World *world = context;
    const bool is_adaptive = world->rules.search == SEARCH_ADAPTIVE;
    const uint32_t side = sort_grid_side(&world->rules), end = world->scratch.strip_start[strip + 1];
    uint32_t first = world->scratch.strip_start[strip];
    Scan scan = {world,
                 {side, world->scratch.square_start},
                 strip,
                 grid_square_width(side),
                 .credit = TREE_COST * ((int64_t)(end - first) + world->foragers.count / side + 1)};
    while (first < end)
        first = is_adaptive ? step_adaptive(&scan, first, end) : step_binned(&scan, first, end);
    return scan.deferred;
}
