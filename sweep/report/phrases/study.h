/* What is said about a study of scaling. */
#ifndef SIMSWEEP_REPORT_PHRASES_STUDY_H
#define SIMSWEEP_REPORT_PHRASES_STUDY_H

#include "analyse/scaling/study.h"
#include "report/phrases/phrases.h"

const char *phrase_study_kind(const Study *study); /* "strong" or "weak" */

/* "Strong scaling over ranks at n = 1M" */
const char *phrase_study_title(Pool *pool, const Study *study);
const char *phrase_study_heading(Pool *pool, const Study *study); /* with its name */

const char *phrase_workers(Pool *pool, const Study *study, double workers); /* 8 ranks */
const char *phrase_speedup(Pool *pool, double speedup);                     /* 1.85 */
const char *phrase_percent(Pool *pool, double share);                       /* 93%; 0.12% */

/* The speed-up, where more workers stop paying, the budget, and the system to blame. */
Phrase phrase_study_headline(Pool *pool, const Run *run, const Study *study);

/* The serial share, and what the law predicts. */
const char *phrase_study_law(Pool *pool, const Study *study);

/* As phrase_axis. */
Phrase phrase_study_axis(Pool *pool, const Run *run, const Study *study);

/* What qualifies its numbers, apart from the axis. */
Phrases phrase_study_caveats(Pool *pool, const Study *study);

const char *phrase_efficiency_claim(Pool *pool, const Claim *claim);

/* For a sweep whose time falls: how to read it as a study. */
const char *phrase_falling(Pool *pool, const SweepSummary *sweep);

#endif
