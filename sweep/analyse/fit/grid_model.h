/* The product of powers that leads a grid's cost, seen through a constant and a linear term on each axis. */
#ifndef SIMSWEEP_ANALYSE_FIT_GRID_MODEL_H
#define SIMSWEEP_ANALYSE_FIT_GRID_MODEL_H

#include "analyse/summary.h"

/* A cell's place on axis 0 (x) or 1 (y). */
double grid_cell_value(const GridSummary *grid, size_t cell, size_t axis);

/* Fills the model from the cells, or leaves it as it is if they are too few. */
void grid_model_fit(GridSummary *grid);

#endif
