/* A k-d tree of the foragers, for the targets that a grid serves badly: those far from any
 * forager, or near a heap of them on one spot.
 * It splits at medians, so its depth is the same however the foragers lie. */
#ifndef ECO_TREE_H
#define ECO_TREE_H

#include "world/world.h"

/* In scratch.nearest: a target that is left to the tree. */
#define DEFERRED_ROW (NO_ROW - 1)

size_t tree_node_count(uint32_t foragers);

/* Builds the tree, and matches every deferred target. */
void tree_match_deferred(World *world);

#endif
