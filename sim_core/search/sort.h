/* A counting sort of a table by grid square. Any order is sorted correctly; one that is nearly
 * sorted already stays in the cache and divides well among threads. */
#ifndef ECO_SORT_H
#define ECO_SORT_H

#include "world/world.h"

/* Sorts table into spare, swaps the two, and fills scratch.square_start. */
void sort_table(World *world, Table *table, Table *spare, uint32_t side);

/* The side of the grid that the world's search uses. */
uint32_t sort_grid_side(const Rules *rules);

/* Sorts both tables for the world's search. Food regrows in its own patch, so the targets are
 * sorted only after rows have been added or removed. */
void sort_tables(World *world);

#endif
