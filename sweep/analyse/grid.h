/* The cells of a grid, and the product of powers that describes them. */
#ifndef SIMSWEEP_ANALYSE_GRID_H
#define SIMSWEEP_ANALYSE_GRID_H

#include "analyse/summary.h"

/* Every cell has a point: one that the sweep lacks is skipped, and has only its two parameters. */
GridSummary grid_summarise(Pool *pool, const Run *run, const Sweep *sweep);

#endif
