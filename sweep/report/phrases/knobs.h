/* What is said about a run of knobs. Each gives NULL if it has nothing to say. */
#ifndef SIMSWEEP_REPORT_PHRASES_KNOBS_H
#define SIMSWEEP_REPORT_PHRASES_KNOBS_H

#include "analyse/knobs.h"
#include "report/phrases/phrases.h"

/* The steepest knob, or why there is none. */
Phrase phrase_knobs_headline(Pool *pool, const Summary *summary);

/* Where the knobs were moved, and what that point costs. */
const char *phrase_knobs_centre(Pool *pool, const Summary *summary);

/* How far the knob may grow alone. */
const char *phrase_knob_ceiling(Pool *pool, const Knob *knob);

/* Dead and unclear knobs, drift, rejected values and seeds. */
Phrases phrase_knobs_findings(Pool *pool, const Summary *summary);

/* 3.1 times; over 6 times; rejected */
const char *phrase_choice(Pool *pool, const Choice *choice);

Phrase phrase_reading(Pool *pool, const Summary *summary, const Reading *reading);

/* The section that declares it, ready to paste. */
const char *phrase_reading_config(Pool *pool, const Reading *reading);

#endif
