/* How one count grows with n: its terms, where successive steps agree on a power, and otherwise a line. */
#ifndef SIMSWEEP_ANALYSE_FUNCTIONS_GROWTH_H
#define SIMSWEEP_ANALYSE_FUNCTIONS_GROWTH_H

#include "analyse/growth.h"
#include "analyse/thresholds.h"

/* From here on, growth is more than n log n explains. */
#define STEEP_EXPONENT (1 + MORE_THAN_LOG)

enum { GROWTH_MOST_SIZES = 7, GROWTH_MOST_TERMS = LESS_LINEAR + 1 };

typedef struct {
    size_t size_count;
    double n[GROWTH_MOST_SIZES]; /* rising, and well apart */
    double counts[GROWTH_MOST_SIZES];
    bool is_sampled;
    double dispersions[GROWTH_MOST_SIZES]; /* if so, each count's variance as a multiple of the count */
} CountCurve;

/* count * (n / the largest size)^power */
typedef struct {
    double count;
    double power;      /* no steeper than the counts show */
    Estimate exponent; /* its value is NaN, and its interval endless, if there are too few counts */
    bool is_unearned; /* it looks steep only by one jump, or within several powers; it is carried on as linear
                       */
} Term;

typedef struct {
    Term terms[GROWTH_MOST_TERMS]; /* the steepest first; they add up to the count at the largest size */
    size_t term_count;
} Growth;

Growth growth_read(const CountCurve *curve);

#endif
