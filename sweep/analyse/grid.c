#include "analyse/grid.h"

#include "analyse/fit/grid_model.h"
#include "analyse/points.h"
#include "analyse/slope.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"

static void find_axis(Pool *pool, GridSummary *grid, size_t axis) {
    const Sweep *sweep = grid->sweep;
    double *values = pool_alloc(pool, sweep->point_count, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < sweep->point_count; i++) {
        values[count] = values_number(&sweep->points[i].parameters, sweep->grid_axes[axis]);
        count += isnan(values[count]) ? 0 : 1;
    }
    grid->axes[axis] = values;
    grid->axis_counts[axis] = stats_sort_distinct(values, count);
}

static void fill_cells(Pool *pool, const Run *run, GridSummary *grid) {
    const Sweep *sweep = grid->sweep;
    const size_t count = grid->axis_counts[0] * grid->axis_counts[1];
    grid->cells = pool_alloc(pool, count, sizeof *grid->cells);
    for (size_t i = 0; i < sweep->point_count; i++) {
        const double x = values_number(&sweep->points[i].parameters, sweep->grid_axes[0]);
        const double y = values_number(&sweep->points[i].parameters, sweep->grid_axes[1]);
        if (isnan(x) || isnan(y))
            continue;
        const size_t column = stats_first_at_least(grid->axes[0], grid->axis_counts[0], x);
        const size_t row = stats_first_at_least(grid->axes[1], grid->axis_counts[1], y);
        grid->cells[row * grid->axis_counts[0] + column] = point_summarise(run, &sweep->points[i]);
    }
    for (size_t cell = 0; cell < count; cell++) {
        if (grid->cells[cell].point)
            continue;
        Point *blank = sweep_add_point(pool, &(Sweep){0}, NAN);
        for (size_t axis = 0; axis < 2; axis++)
            values_set(pool, &blank->parameters,
                       (Value){.name = sweep->grid_axes[axis], .number = grid_cell_value(grid, cell, axis)});
        grid->cells[cell] = point_summarise(run, blank);
    }
}

/* The slope up to the cell from the nearest along that axis that is far enough below it. */
static Estimate slope_up_to(const GridSummary *grid, size_t cell, size_t axis) {
    const size_t stride = axis == 0 ? 1 : grid->axis_counts[0];
    const double top = grid_cell_value(grid, cell, axis);
    size_t below = cell;
    while (grid_cell_value(grid, below, axis) > fmax(grid->axes[axis][0], top / SIZES_APART))
        below -= stride;
    return slope_between(grid_cell_value(grid, below, axis), grid->cells[below].point, top,
                         grid->cells[cell].point, THE_WHOLE);
}

/* At the top corner, or as near to it as was measured. */
static void find_exponent(GridSummary *grid, size_t axis) {
    size_t best_height = 0;
    for (size_t cell = 0; cell < grid->axis_counts[0] * grid->axis_counts[1]; cell++) {
        const size_t height = cell % grid->axis_counts[0] + cell / grid->axis_counts[0];
        const Estimate slope = height >= best_height ? slope_up_to(grid, cell, axis) : UNKNOWN_ESTIMATE;
        if (isnan(slope.value))
            continue;
        best_height = height;
        grid->exponents[axis] = slope;
        grid->exponents_at[axis] = grid->cells[cell].point;
    }
}

GridSummary grid_summarise(Pool *pool, const Run *run, const Sweep *sweep) {
    GridSummary grid = {.sweep = sweep,
                        .constant = NAN,
                        .factor = NAN,
                        .exponents = {UNKNOWN_ESTIMATE, UNKNOWN_ESTIMATE},
                        .powers = {NAN, NAN},
                        .typical_error = NAN};
    find_axis(pool, &grid, 0);
    find_axis(pool, &grid, 1);
    fill_cells(pool, run, &grid);
    find_exponent(&grid, 0);
    find_exponent(&grid, 1);
    grid_model_fit(&grid);
    return grid;
}
