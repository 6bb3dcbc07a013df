/* A square grid over the torus. Foragers are sorted by square, strip after strip, so the squares
 * that lie side by side in one strip hold one range of rows. */
#ifndef ECO_GRID_H
#define ECO_GRID_H

#include "search/nearest.h"
#include "world/random.h"

enum { GRID_WIDEST_MARGIN = 8, GRID_MOST_RANGES = 2 * (2 * GRID_WIDEST_MARGIN + 1) };

typedef struct {
    uint32_t side;         /* squares along each side; scale_to(x, side) is a coordinate's column */
    const uint32_t *start; /* the first row of each square, then the number of rows */
} Grid;

/* No square is narrower than this. */
static inline uint32_t grid_square_width(uint32_t side) {
    return side == 1 ? UINT32_MAX : (uint32_t)(((uint64_t)1 << 32) / side);
}

/* Lists the rows within margin squares of the columns left to right of one strip, each row once
 * however small the torus is. Returns the number of ranges. */
uint32_t grid_ranges(Grid grid, uint32_t strip, uint32_t left, uint32_t right, uint32_t margin,
                     Range ranges[GRID_MOST_RANGES]);

#endif
