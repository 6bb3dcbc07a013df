/* The values along an axis: a log-spaced range such as 10k..1M or 10k.., or a list such as 10k, 100k, 1M. */
#ifndef SIMSWEEP_CONFIG_SCALES_H
#define SIMSWEEP_CONFIG_SCALES_H

#include "base/error.h"
#include "base/pool.h"

enum { SCALES_MAX_POINTS = 10000, SCALES_OPEN_STEP = 4 };

typedef struct {
    double *items; /* rising, with no value twice */
    size_t count;
} Scales;

/* A range gives `points` values, or fewer if it holds fewer whole numbers. Unless must_be_whole, values
 * may be fractions, and a range is rounded only if both of its ends are whole. */
bool scales_parse(Pool *pool, const char *text, size_t points, bool must_be_whole, Scales *scales,
                  Error *error);

bool scales_is_range(const char *text);

/* As in 1k.., which gives whole scales that rise by SCALES_OPEN_STEP as far as they can. */
bool scales_is_open(const char *text);

/* Sorts, and drops repeats. */
void scales_normalise(Scales *scales);

#endif
