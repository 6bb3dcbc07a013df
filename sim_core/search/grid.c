#include "search/grid.h"

/* The result starts on the grid, and may end past the seam. */
static Range widen(uint32_t low, uint32_t high, uint32_t margin, uint32_t side) {
    const uint32_t length = high - low + 1 + 2 * margin;
    if (length >= side)
        return (Range){0, side};
    const uint32_t first = low >= margin ? low - margin : low + side - margin;
    return (Range){first, first + length};
}

uint32_t grid_ranges(Grid grid, uint32_t strip, uint32_t left, uint32_t right, uint32_t margin,
                     Range ranges[GRID_MOST_RANGES]) {
    const Range strips = widen(strip, strip, margin, grid.side);
    const Range columns = widen(left, right, margin, grid.side);
    uint32_t count = 0;
    for (uint32_t i = strips.first; i < strips.end; i++) {
        const uint32_t *start = grid.start + (size_t)(i < grid.side ? i : i - grid.side) * grid.side;
        if (columns.end <= grid.side) {
            ranges[count++] = (Range){start[columns.first], start[columns.end]};
        } else {
            ranges[count++] = (Range){start[columns.first], start[grid.side]};
            ranges[count++] = (Range){start[0], start[columns.end - grid.side]};
        }
    }
    return count;
}
