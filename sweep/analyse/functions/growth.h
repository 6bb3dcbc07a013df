/* How one count grows with n. Exact counts allow what times do not: the differences between sizes take out a
 * fixed cost, and their differences a linear one, so a steep term shows while it is a sliver of the whole. */
#ifndef SIMSWEEP_ANALYSE_FUNCTIONS_GROWTH_H
#define SIMSWEEP_ANALYSE_FUNCTIONS_GROWTH_H

#include "analyse/fit/fit.h"

/* From here on, growth is more than n log n explains. */
#define STEEP_EXPONENT 1.25

/* Between closer sizes, the noise in a count outweighs its growth. */
#define GROWTH_LEAST_STEP 1.3

enum { GROWTH_MOST_SIZES = 7, GROWTH_MOST_TERMS = 3 };

typedef struct {
    size_t size_count;
    double n[GROWTH_MOST_SIZES]; /* rising, and well apart */
    double counts[GROWTH_MOST_SIZES];
    bool is_sampled;
    double errors[GROWTH_MOST_SIZES]; /* if so, the counts' standard errors */
} CountCurve;

/* count * (n / the largest size)^power */
typedef struct {
    double count;
    double power;      /* no steeper than the counts show */
    Estimate exponent; /* its value is NaN, and its interval endless, if there are too few counts */
} Term;

typedef struct {
    Term terms[GROWTH_MOST_TERMS]; /* the steepest first; they add up to the count at the largest size */
    size_t term_count;
} Growth;

Growth growth_read(const CountCurve *curve);

#endif
