/* The one rule by which run, ceiling and gate judge a point against a budget. */
#ifndef SIMSWEEP_ANALYSE_CLAIMS_VERDICT_H
#define SIMSWEEP_ANALYSE_CLAIMS_VERDICT_H

#include "analyse/estimate.h"

/* The judge's verdict on its time, unless a failed, killed or unlike run has more to say. */
Verdict point_verdict(const Run *run, const Point *point, double budget_s);

/* Whether a run hung until it was killed, though another finished within budget. */
bool point_was_killed(const Run *run, const Point *point);

/* The worse of the two, as far as each has a budget. */
Verdict verdict_of_both(const Run *run, Verdict of_time, Verdict of_memory);
Verdict point_overall_verdict(const Run *run, const Point *point, Verdict of_time);

#endif
