#include "analyse/squares.h"

#include <math.h>

/* A column of which less than this is its own is a copy of the others, up to rounding. */
#define LEAST_PIVOT 1e-13

bool squares_solve(Squares *squares) {
    double(*factor)[MOST_UNKNOWNS] = squares->products;
    double *moments = squares->moments;
    for (size_t i = 0; i < squares->size; i++) {
        const double whole = factor[i][i];
        for (size_t above = 0; above < i; above++) {
            for (size_t j = i; j < squares->size; j++)
                factor[i][j] -= factor[above][i] * factor[above][j];
            moments[i] -= factor[above][i] * moments[above];
        }
        if (!(factor[i][i] > LEAST_PIVOT * whole))
            return false;
        const double inverse = 1 / sqrt(factor[i][i]);
        for (size_t j = i; j < squares->size; j++)
            factor[i][j] *= inverse;
        moments[i] *= inverse;
        squares->residual -= moments[i] * moments[i];
    }
    if (squares->residual < 0)
        squares->residual = 0;
    for (size_t i = squares->size; i-- > 0;) {
        double rest = moments[i];
        for (size_t j = i + 1; j < squares->size; j++)
            rest -= factor[i][j] * squares->solution[j];
        squares->solution[i] = rest / factor[i][i];
    }
    return true;
}

double squares_leverage_at(const Squares *squares, const double *row) {
    double inverse_row[MOST_UNKNOWNS] = {0};
    double variance = 0;
    for (size_t i = 0; i < squares->size; i++) {
        double rest = row[i];
        for (size_t j = 0; j < i; j++)
            rest -= squares->products[j][i] * inverse_row[j];
        inverse_row[i] = rest / squares->products[i][i];
        variance += inverse_row[i] * inverse_row[i];
    }
    return sqrt(variance);
}

double squares_leverage(const Squares *squares, size_t unknown) {
    double row[MOST_UNKNOWNS] = {0};
    row[unknown] = 1;
    return squares_leverage_at(squares, row);
}

double squares_scatter(const Squares *squares) {
    return squares->rows > squares->size ? sqrt(squares->residual / (double)(squares->rows - squares->size))
                                         : NAN;
}
