/* A patch that holds a crowd is cut into cuts x cuts tiles of a few foragers each, and its rows are sorted by
 * tile. Where each tile starts is kept in scratch.keys, from the patch's own first row on. */
#ifndef ECO_CROWD_H
#define ECO_CROWD_H

#include "search/grid.h"

enum { CROWDED_ROWS = 24, CROWD_MOST_RANGES = 128 };

/* After sort_tables. */
void crowd_sort_foragers(World *world);

/* Orders the targets of one patch so that neighbours lie together. It overwrites their scratch.nearest. */
void crowd_sort_targets(const World *world, Range targets);

/* Some targets of one patch, and the foragers around them. */
typedef struct {
    Grid grid;
    const uint32_t *tile_start;
    uint32_t column, strip, cuts;
    uint32_t left, right, bottom, top; /* the targets' bounds, in 2^-32ths of the patch */
} Crowd;

Crowd crowd_around(const World *world, Grid grid, uint32_t strip, Range targets);

/* Lists the rows within margin of the targets, which must be less than a patch's width. On a tiny torus a row
 * may be listed twice. Returns the number of ranges, or 0 if they are too many. */
uint32_t crowd_ranges(const Crowd *crowd, uint32_t margin, Range ranges[CROWD_MOST_RANGES]);

#endif
