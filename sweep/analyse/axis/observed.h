/* Learns how a quantity grows with n from a noisy log of real values. */
#ifndef SIMSWEEP_ANALYSE_AXIS_OBSERVED_H
#define SIMSWEEP_ANALYSE_AXIS_OBSERVED_H

#include "base/error.h"
#include "model/run.h"

/* Fills all of the law but its name. Rows are in any order, and one whose value is NaN is passed over. It
 * fails, saying why, when the rows are too few or too close in n to show growth. */
bool observed_learn(const double *n, const double *values, size_t rows, ObservedLaw *law, Error *error);

#endif
