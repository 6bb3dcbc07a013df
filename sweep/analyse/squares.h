/* Least squares in a few unknowns. A zeroed Squares with `size` set has no rows. */
#ifndef SIMSWEEP_ANALYSE_SQUARES_H
#define SIMSWEEP_ANALYSE_SQUARES_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_UNKNOWNS = 6 };

typedef struct {
    size_t size;
    size_t rows;
    double products[MOST_UNKNOWNS][MOST_UNKNOWNS]; /* upper triangle; once solved, its Cholesky factor */
    double moments[MOST_UNKNOWNS];
    double residual; /* the sum of squares: of the targets, or once solved of the errors */
    double solution[MOST_UNKNOWNS];
} Squares;

/* Asks that row . solution = target. */
static inline void squares_add(Squares *squares, const double *row, double target, double weight) {
    for (size_t i = 0; i < squares->size; i++) {
        const double weighted = weight * row[i];
        for (size_t j = i; j < squares->size; j++)
            squares->products[i][j] += weighted * row[j];
        squares->moments[i] += weighted * target;
    }
    squares->residual += weight * target * target;
    squares->rows++;
}

/* False if the rows do not settle every unknown. */
bool squares_solve(Squares *squares);

/* The standard error of an unknown, were the errors' standard deviation 1. */
double squares_leverage(const Squares *squares, size_t unknown);

/* The same for row . solution. */
double squares_leverage_at(const Squares *squares, const double *row);

/* The errors' standard deviation; NaN if no row is to spare. */
double squares_scatter(const Squares *squares);

#endif
