/* Turns the profiles of a sweep's points into a count at each size, for each function and each of its lines
 * and paths.
 */
#ifndef SIMSWEEP_ANALYSE_FUNCTIONS_GATHER_H
#define SIMSWEEP_ANALYSE_FUNCTIONS_GATHER_H

#include "model/sweep.h"

/* The counts are means over a point's samples, indexed like the points that were gathered. */
typedef struct {
    LineCount line; /* one of these two says which part it is; their own counts are not used */
    PathCount path;
    double *counts;
} PartCounts;

typedef struct {
    PartCounts *items;
    size_t count;
} PartList;

typedef struct {
    FunctionName id;
    double *counts;
    double *mean_squares;
    PartList lines;
    PartList paths;
} FunctionCounts;

typedef struct {
    FunctionCounts *items;
    size_t count;
} Gathered;

/* Of the functions and parts that the last point has. All that is called through `holder`, unless that is
 * NULL, is charged to it. */
Gathered gather_counts(Pool *pool, const Point *const *points, size_t point_count,
                       const FunctionName *holder);

#endif
