/* The axis check of a study. */
#ifndef SIMSWEEP_ANALYSE_SCALING_PRODUCTION_H
#define SIMSWEEP_ANALYSE_SCALING_PRODUCTION_H

#include "analyse/scaling/study.h"

/* Compares the parameters with production's at the same size and count, and fills in the study's loads. */
AxisCheck production_check_study(Pool *pool, const Run *run, Study *study);

#endif
