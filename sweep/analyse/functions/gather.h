/* Turns the profiles of a sweep's points into a count at each size, for each function and each of its lines.
 */
#ifndef SIMSWEEP_ANALYSE_FUNCTIONS_GATHER_H
#define SIMSWEEP_ANALYSE_FUNCTIONS_GATHER_H

#include "model/sweep.h"

/* The counts are means over a point's samples, indexed like the points that were gathered. */
typedef struct {
    const char *file;
    size_t line;
    double *counts;
} LineCounts;

typedef struct {
    FunctionName id;
    double *counts;
    double *mean_squares;
    LineCounts *lines;
    size_t line_count;
} FunctionCounts;

typedef struct {
    FunctionCounts *items;
    size_t count;
} Gathered;

/* Of the functions and lines that the last point has. */
Gathered gather_counts(Pool *pool, const Point *const *points, size_t point_count);

#endif
