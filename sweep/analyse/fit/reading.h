/* Turns knots, and the curves that could have given them, into a Fit's exponent, formula and quality, and the
 * noise and drift of its predictions. */
#ifndef SIMSWEEP_ANALYSE_FIT_READING_H
#define SIMSWEEP_ANALYSE_FIT_READING_H

#include "analyse/fit/predict.h"

/* For knots that do not grow: a level, or a straight line if they clearly fall or wander. */
void reading_of_level(const Knots *knots, Fit *fit, FitPosterior *posterior);

/* From the posterior's shapes. */
void reading_of_growth(const Knots *knots, Fit *fit, FitPosterior *posterior);

/* After reading_of_growth, for growth that may be a blip on a flat curve: the exponent becomes the slope that
 * was seen at the top, and its interval reaches down to 0. */
void reading_doubt_growth(const Knots *knots, Fit *fit);

#endif
