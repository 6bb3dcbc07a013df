#include "analyse/grid.h"

#include "analyse/points.h"
#include "analyse/squares.h"
#include "analyse/stats.h"

enum { CONSTANTS_TRIED = 100 };

/* Cells are never known more closely than this, however well they happen to fit. */
#define LEAST_ERROR 0.005

static void find_axis(Pool *pool, GridSummary *grid, size_t axis) {
    const Sweep *sweep = grid->sweep;
    double *values = pool_alloc(pool, sweep->point_count, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < sweep->point_count; i++) {
        values[count] = values_number(&sweep->points[i].parameters, sweep->grid_axes[axis]);
        count += isnan(values[count]) ? 0 : 1;
    }
    stats_sort(values, count);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (distinct == 0 || values[i] != values[distinct - 1])
            values[distinct++] = values[i];
    grid->axes[axis] = values;
    grid->axis_counts[axis] = distinct;
}

static double cell_value(const GridSummary *grid, size_t cell, size_t axis) {
    return grid->axes[axis][axis == 0 ? cell % grid->axis_counts[0] : cell / grid->axis_counts[0]];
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
                       (Value){.name = sweep->grid_axes[axis], .number = cell_value(grid, cell, axis)});
        grid->cells[cell] = point_summarise(run, blank);
    }
}

static bool is_usable(const GridSummary *grid, size_t cell) {
    return grid->cells[cell].min_s > 0 && cell_value(grid, cell, 0) > 0 && cell_value(grid, cell, 1) > 0;
}

/* The powers for a given constant. The residual is of the cells' relative errors, or infinite. */
static Squares fit_powers(const GridSummary *grid, double constant) {
    const size_t count = grid->axis_counts[0] * grid->axis_counts[1];
    Squares squares = {.size = 3};
    for (size_t cell = 0; cell < count; cell++) {
        if (!is_usable(grid, cell))
            continue;
        const double growing_s = grid->cells[cell].min_s - constant;
        squares_add(&squares, (double[]){1, log(cell_value(grid, cell, 0)), log(cell_value(grid, cell, 1))},
                    log(growing_s), pow(growing_s / grid->cells[cell].min_s, 2));
    }
    const bool is_solved = squares.rows > squares.size && squares_solve(&squares);
    squares.residual = is_solved ? 0 : INFINITY;
    for (size_t cell = 0; cell < count && is_solved; cell++) {
        if (!is_usable(grid, cell))
            continue;
        const double growing_s = exp(squares.solution[0]) *
                                 pow(cell_value(grid, cell, 0), squares.solution[1]) *
                                 pow(cell_value(grid, cell, 1), squares.solution[2]);
        squares.residual += pow(log((constant + growing_s) / grid->cells[cell].min_s), 2);
    }
    return squares;
}

static void fit_model(GridSummary *grid) {
    double least_s = INFINITY;
    for (size_t cell = 0; cell < grid->axis_counts[0] * grid->axis_counts[1]; cell++)
        least_s = is_usable(grid, cell) ? fmin(least_s, grid->cells[cell].min_s) : least_s;

    /* The constant can be nearly all of the smallest cell, so the trials crowd towards that end. */
    double constants[CONSTANTS_TRIED];
    Squares trials[CONSTANTS_TRIED];
    size_t best = 0;
    for (size_t i = 0; i < CONSTANTS_TRIED; i++) {
        constants[i] = least_s * (1 - pow(1 - (double)i / CONSTANTS_TRIED, 2));
        trials[i] = fit_powers(grid, constants[i]);
        best = trials[i].residual < trials[best].residual ? i : best;
    }
    if (!isfinite(trials[best].residual))
        return;
    const size_t spare = trials[best].rows > 4 ? trials[best].rows - 4 : 1;
    const double variance = fmax(trials[best].residual / (double)spare, LEAST_ERROR * LEAST_ERROR);
    const double allowed = trials[best].residual + variance * pow(stats_student(0.05, spare), 2);
    const size_t shown = trials[0].residual <= allowed ? 0 : best;
    grid->constant = constants[shown];
    grid->factor = exp(trials[shown].solution[0]);
    grid->typical_error = squares_scatter(&trials[shown]);
    for (size_t axis = 0; axis < 2; axis++) {
        Estimate *exponent = &grid->exponents[axis];
        exponent->value = trials[shown].solution[axis + 1];
        for (size_t i = 0; i < CONSTANTS_TRIED; i++) {
            if (!(trials[i].residual <= allowed))
                continue;
            const double margin = sqrt(allowed - trials[i].residual) * squares_leverage(&trials[i], axis + 1);
            exponent->low = fmin(exponent->low, trials[i].solution[axis + 1] - margin);
            exponent->high = fmax(exponent->high, trials[i].solution[axis + 1] + margin);
        }
    }
}

GridSummary grid_summarise(Pool *pool, const Run *run, const Sweep *sweep) {
    GridSummary grid = {.sweep = sweep,
                        .constant = NAN,
                        .factor = NAN,
                        .exponents = {UNKNOWN_ESTIMATE, UNKNOWN_ESTIMATE},
                        .typical_error = NAN};
    find_axis(pool, &grid, 0);
    find_axis(pool, &grid, 1);
    fill_cells(pool, run, &grid);
    fit_model(&grid);
    return grid;
}
