#include "analyse/fit/grid_model.h"

#include "analyse/squares.h"
#include "analyse/thresholds.h"

/* Cells are never known more closely than this, however well they happen to fit. */
#define LEAST_ERROR 0.005

/* The product must be this share of the largest cell, or it is not the leading term. */
#define LEADING_SHARE 0.25

enum { LOG_FACTOR, X_POWER, Y_POWER, CONSTANT, X_LINEAR, Y_LINEAR, TERM_COUNT };
enum { LOWER_TERM_SETS = 1 << (TERM_COUNT - CONSTANT), MOST_HALVINGS = 12 };

/* In terms of x and y as shares of their largest values. */
typedef struct {
    unsigned lower_terms; /* a bit for each that is free, from CONSTANT on */
    double terms[TERM_COUNT];
    double loss;     /* the sum of the squared errors in log cost */
    Squares squares; /* whose solution is the Gauss-Newton step from here */
} Model;

double grid_cell_value(const GridSummary *grid, size_t cell, size_t axis) {
    return grid->axes[axis][axis == 0 ? cell % grid->axis_counts[0] : cell / grid->axis_counts[0]];
}

static double largest(const GridSummary *grid, size_t axis) {
    return grid->axes[axis][grid->axis_counts[axis] - 1];
}

static bool is_free(const Model *model, size_t term) {
    return term < CONSTANT || (model->lower_terms >> (term - CONSTANT) & 1U);
}

/* Sets the loss, which is infinite if the cells do not settle the terms, and the next step. */
static void assess(const GridSummary *grid, Model *model) {
    const double *terms = model->terms;
    model->squares = (Squares){.size = CONSTANT + (size_t)__builtin_popcount(model->lower_terms)};
    for (size_t cell = 0; cell < grid->axis_counts[0] * grid->axis_counts[1]; cell++) {
        const double x = grid_cell_value(grid, cell, 0) / largest(grid, 0);
        const double y = grid_cell_value(grid, cell, 1) / largest(grid, 1);
        if (!(grid->cells[cell].min > 0 && x > 0 && y > 0))
            continue;
        const double product = exp(terms[LOG_FACTOR] + terms[X_POWER] * log(x) + terms[Y_POWER] * log(y));
        const double cost = product + terms[CONSTANT] + terms[X_LINEAR] * x + terms[Y_LINEAR] * y;
        const double gradient[TERM_COUNT] = {product, product * log(x), product * log(y), 1, x, y};
        double row[TERM_COUNT] = {0};
        for (size_t term = 0, column = 0; term < TERM_COUNT; term++)
            if (is_free(model, term))
                row[column++] = gradient[term] / cost;
        squares_add(&model->squares, row, log(grid->cells[cell].min / cost), 1);
    }
    model->loss = model->squares.residual;
    if (model->squares.rows <= model->squares.size || !squares_solve(&model->squares) || isnan(model->loss))
        model->loss = INFINITY;
}

/* Takes the step, shortened until it helps. False once there is nothing to gain. */
static bool improve(const GridSummary *grid, Model *model) {
    for (int halvings = 0; halvings < MOST_HALVINGS && isfinite(model->loss); halvings++) {
        Model next = *model;
        for (size_t term = 0, column = 0; term < TERM_COUNT; term++)
            if (is_free(model, term))
                next.terms[term] += ldexp(model->squares.solution[column++], -halvings);
        assess(grid, &next);
        if (next.loss < model->loss * (1 - 1e-6)) {
            *model = next;
            return true;
        }
    }
    return false;
}

static Model settle(const GridSummary *grid, Model model, unsigned lower_terms) {
    model.lower_terms = lower_terms;
    assess(grid, &model);
    for (int step = 0; step < SOLVER_STEPS && improve(grid, &model); step++)
        ;
    return model;
}

static double typical_error(const Model *model) {
    return sqrt(model->loss / (double)(model->squares.rows - model->squares.size));
}

/* Lower is better, and infinite for a model that makes no sense. A term must gain more than chance would. */
static double score(const Model *model) {
    double lower = 0;
    for (size_t term = CONSTANT; term < TERM_COUNT; term++)
        lower += model->terms[term] < 0 ? INFINITY : model->terms[term];
    if (!isfinite(model->loss) || lower * LEADING_SHARE > exp(model->terms[LOG_FACTOR]) * (1 - LEADING_SHARE))
        return INFINITY;
    const Squares *squares = &model->squares;
    return (double)squares->rows * log(fmax(typical_error(model), LEAST_ERROR)) * 2 +
           (double)squares->size * SURE_ERRORS * SURE_ERRORS;
}

void grid_model_fit(GridSummary *grid) {
    const Model plain = settle(grid, (Model){0}, 0);
    if (!isfinite(plain.loss))
        return;
    Model best = plain;
    for (unsigned lower_terms = 1; lower_terms < LOWER_TERM_SETS; lower_terms++) {
        const Model model = settle(grid, plain, lower_terms);
        best = score(&model) < score(&best) ? model : best;
    }
    grid->typical_error = typical_error(&best);
    grid->constant = best.terms[CONSTANT];
    grid->factor = exp(best.terms[LOG_FACTOR]);
    for (size_t axis = 0; axis < 2; axis++) {
        grid->powers[axis] = best.terms[X_POWER + axis];
        grid->factor /= pow(largest(grid, axis), grid->powers[axis]);
        grid->linear[axis] = best.terms[X_LINEAR + axis] / largest(grid, axis);
    }
}
