/* Judges the claims of a gate. */
#ifndef SIMSWEEP_ANALYSE_CLAIMS_CLAIMS_H
#define SIMSWEEP_ANALYSE_CLAIMS_CLAIMS_H

#include "analyse/summary.h"

/* A claim that could not be measured has failed, and so has a gate with no claims. */
const Gate *claims_judge(Pool *pool, const Summary *summary);

#endif
