/* What is said of a history, and of a bisection. */
#ifndef SIMSWEEP_REPORT_PHRASES_HISTORY_H
#define SIMSWEEP_REPORT_PHRASES_HISTORY_H

#include "analyse/compare/bisection.h"
#include "analyse/compare/trend.h"
#include "report/phrases/slowdown.h"

/* On one line, and short enough for a table. */
const char *phrase_subject(Pool *pool, Revision revision);

/* "slower: +20%", "failed", "cannot tell"; nothing for a commit that is shown to be no step. */
Phrase phrase_step(Pool *pool, const TrendPoint *point);

/* "time at n = 8,000" */
const char *phrase_trend_cost(Pool *pool, const Trend *trend);

Phrases phrase_trend_caveats(Pool *pool, const Trend *trend, AxisWording *wording);
Phrase phrase_trend_headline(Pool *pool, const Trend *trend);

/* The contract's names: good, bad, inconclusive or failed. */
Phrase phrase_suspect(const Suspect *suspect);
Phrase phrase_bisection_headline(Pool *pool, const Bisection *bisection);

#endif
