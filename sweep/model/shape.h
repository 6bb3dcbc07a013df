/* Whether costs, in the order of their age, rise, fall or stay level. A change counts only if it is several
 * times the largest move the other way, so pauses and periodic work measure their own noise. */
#ifndef SIMSWEEP_MODEL_SHAPE_H
#define SIMSWEEP_MODEL_SHAPE_H

#include <stddef.h>

typedef enum { DRIFT_STEADY, DRIFT_RISING, DRIFT_WARMING, DRIFT_KIND_COUNT } DriftKind;

/* "steady", "rising", "warming" */
extern const char *const drift_kind_names[DRIFT_KIND_COUNT];

/* Costs are read in this many blocks, so fewer show nothing. The last block is the late stretch. */
enum { SHAPE_BLOCKS = 8 };

typedef struct {
    DriftKind kind;
    size_t warm_up; /* how many of the first costs are a warm-up that has ended */
    double change;  /* the factor of which the rise or fall is sure, from 1 up */
} Shape;

/* It takes up to MOST_STRETCHES costs. */
Shape shape_read(const double *costs, size_t count);

/* The least and the mean of each of `blocks` equal parts, and where the least is. */
typedef struct {
    double least;
    double mean;
    size_t first;
    size_t end;
    size_t least_at;
} Block;

Block shape_block(const double *costs, size_t count, size_t block, size_t blocks);

#endif
