/* Turns the candidates into what people read: the exponent, a suspicion, the formula and the quality. */
#ifndef SIMSWEEP_ANALYSE_FIT_READING_H
#define SIMSWEEP_ANALYSE_FIT_READING_H

#include "analyse/fit/candidates.h"

/* From the fit's posterior, and the likeliest formula. */
void reading_fill(Fit *fit, Candidate formula);

#endif
