/* One quantity along a sweep: a time, a parameter or a probe. */
#ifndef SIMSWEEP_ANALYSE_TRACK_H
#define SIMSWEEP_ANALYSE_TRACK_H

#include "base/pool.h"

typedef struct {
    double *n; /* rising, with none twice */
    double *values;
    size_t count;
} Track;

Track track_with_room(Pool *pool, size_t capacity);

/* Call in order of n. A value that is not finite is passed over, and of two at one n the lesser is kept. */
void track_add(Track *track, double n, double value);

/* A share of the way from one value to another: geometric if both are above zero, otherwise linear. */
double track_blend(double from, double to, double share);

/* The inverse of track_blend. */
double track_share(double from, double to, double value);

/* Interpolated log-log; NaN outside the range. */
double track_at(const Track *track, double n);

/* The log-log slope between two sizes; NaN if they are so nearly equal that it would show only noise. */
double track_slope_between(double from_n, double from, double to_n, double to);

/* The log-log slope from point `step` to the next; NaN if there is none. */
double track_slope(const Track *track, size_t step);

/* The log-log slope over the whole range: exactly 0 for a constant, NaN if unknown. */
double track_exponent(Pool *pool, const Track *track);

#endif
