/* A curve for each function of a profiled sweep, and what each will cost at production's size. */
#ifndef SIMSWEEP_ANALYSE_FUNCTIONS_FUNCTIONS_H
#define SIMSWEEP_ANALYSE_FUNCTIONS_FUNCTIONS_H

#include "analyse/functions/flame.h"
#include "analyse/functions/growth.h"

typedef struct {
    FunctionName id;
    const char *file; /* of the line that will cost most; NULL if unknown */
    size_t line;
    Names path;          /* by which it will cost most: its callers, the outermost first, and then itself */
    const char *routine; /* someone else's, in which most of that cost lies; or NULL */
    double *counts;      /* indexed like Functions.n */
    double *errors;      /* NULL unless the counts are sampled */
    Term *terms;
    size_t term_count;
    Estimate exponent;  /* of its steepest work that matters, or else of most of its work */
    double share;       /* at the largest size */
    double share_at;    /* at Functions.at_n */
    double overtakes_n; /* where it outgrows all the others together; NaN if it never does, or always has */
} FunctionSummary;

typedef struct {
    double *n; /* the sizes that were counted, rising */
    size_t size_count;
    double at_n;            /* budget.at, or else 30 times the largest size */
    double far_n;           /* the greater of those two */
    bool has_growth;        /* the sizes are enough to tell growth by; if not, nothing is predicted */
    Estimate exponent;      /* of the steepest work that matters, in whatever functions */
    FunctionSummary *items; /* the costliest at at_n first, or without growth the costliest now */
    size_t count;
    const FunctionSummary
        *lead; /* the one to look at: most of the steep work that matters, or else the first */
    const FunctionSummary
        *suspect;  /* if nothing is shown to be steep: the one that most of all may be; or NULL */
    bool is_exact; /* counted and not sampled, at sizes enough to show a steep term under a linear one */
    bool has_few_samples; /* at the largest size, so that small functions are lost in the error */
    Flame flame;
} Functions;

/* The points are those that have a count, in order of n. */
Functions functions_read(Pool *pool, const Point *const *points, size_t point_count, double at, bool has_jit);

/* What Functions.far_n is for these sizes. `at` may be NaN. */
double functions_far_n(double largest_n, double at);

/* Interpolated within the sizes, and predicted beyond them. */
double function_count_at(const Functions *functions, const FunctionSummary *function, double n);
double functions_total_at(const Functions *functions, double n);

/* The function that will do most of the work that is shown to be steeper than the limit, or else that may be.
 * NULL if there is no such work. */
const FunctionSummary *functions_most_above(const Functions *functions, double limit, bool is_shown);

#endif
