/* The grid search. A vector of neighbouring targets meets the foragers of the squares around them.
 *
 * For binned the squares are cells, so one square of margin covers the radius. For adaptive they
 * are patches, or the tiles of crowded ones: the margin is doubled until no forager outside it could
 * be nearer, and targets for which that grows costly are left to the tree.
 *
 * Each function is a Task over a World with sorted tables. It matches the targets of one strip, and
 * returns how many it deferred. All three are scan_kernel.h, compiled for another vector width. */
#ifndef ECO_SCAN_H
#define ECO_SCAN_H

#include "world/parallel.h"

Task scan_strip_baseline, scan_strip_avx2, scan_strip_avx512;

#endif
