/* The claim min_efficiency: every count of every study reaches it. */
#ifndef SIMSWEEP_ANALYSE_CLAIMS_EFFICIENCY_H
#define SIMSWEEP_ANALYSE_CLAIMS_EFFICIENCY_H

#include "analyse/scaling/study.h"

/* The count with the worst verdict, and of those the least efficient; NULL if there is none. */
const StudyPoint *efficiency_judge(const Summary *summary, double limit, const Study **study,
                                   Verdict *verdict);

#endif
