/* Averages over every curve that could have given the knots. */
#ifndef SIMSWEEP_ANALYSE_FIT_POSTERIOR_H
#define SIMSWEEP_ANALYSE_FIT_POSTERIOR_H

#include "analyse/fit/shape.h"

#define MOST_POWER 6.0

enum { SHAPE_COUNT = 100 };

/* Equally likely curves. */
typedef struct {
    Shape items[SHAPE_COUNT];
    double power_offsets[SHAPE_COUNT]; /* each curve stands for a short stretch of powers: a place in it */
    double top_n;
    double probability; /* of the knots' logs, as a density */
    double rough_share; /* of the curves */
} Shapes;

/* False if no curve explains the knots at all. The same knots always give the same curves. */
bool posterior_sample(const Knots *knots, Shapes *shapes);

/* A rougher and quicker figure for Shapes.probability, of two knots or more. */
double posterior_probability(const Knots *knots);

/* The mean curve of that power, with only the terms that the knots call for; its level is NaN if none fits.
 */
Shape posterior_formula(const Knots *knots, Texture texture, double power, bool has_log);

#endif
