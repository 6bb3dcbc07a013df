/* Least squares in up to three unknowns. A zeroed Squares with `size` set has no rows. */
#ifndef SIMSWEEP_ANALYSE_SQUARES_H
#define SIMSWEEP_ANALYSE_SQUARES_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_UNKNOWNS = 3 };

typedef struct {
    size_t size;
    size_t rows;
    double products[MOST_UNKNOWNS][MOST_UNKNOWNS]; /* upper triangle; once solved, its Cholesky factor */
    double moments[MOST_UNKNOWNS];
    double residual; /* the sum of squares: of the targets, or once solved of the errors */
    double solution[MOST_UNKNOWNS];
} Squares;

/* Asks that row . solution = target. Entries beyond `size` are 0. */
static inline void squares_add(Squares *squares, const double row[MOST_UNKNOWNS], double target,
                               double weight) {
    const double weighted[MOST_UNKNOWNS] = {weight * row[0], weight * row[1], weight * row[2]};
    squares->products[0][0] += weighted[0] * row[0];
    squares->products[0][1] += weighted[0] * row[1];
    squares->products[0][2] += weighted[0] * row[2];
    squares->products[1][1] += weighted[1] * row[1];
    squares->products[1][2] += weighted[1] * row[2];
    squares->products[2][2] += weighted[2] * row[2];
    squares->moments[0] += weighted[0] * target;
    squares->moments[1] += weighted[1] * target;
    squares->moments[2] += weighted[2] * target;
    squares->residual += weight * target * target;
    squares->rows++;
}

/* False if the rows do not settle every unknown. */
bool squares_solve(Squares *squares);

/* The standard error of an unknown, were the errors' standard deviation 1. */
double squares_leverage(const Squares *squares, size_t unknown);

/* The same for row . solution. */
double squares_leverage_at(const Squares *squares, const double row[MOST_UNKNOWNS]);

/* The errors' standard deviation; NaN if no row is to spare. */
double squares_scatter(const Squares *squares);

#endif
