/* What is said about the functions of a profiled sweep. */
#ifndef SIMSWEEP_REPORT_PHRASES_FUNCTIONS_H
#define SIMSWEEP_REPORT_PHRASES_FUNCTIONS_H

#include "report/phrases/phrases.h"

/* "step", "strcmp, from find_unit" or "ngspice+0x615440" */
const char *phrase_function(Pool *pool, FunctionName id);

/* "sim.c:42", or else its library, or NULL. */
const char *phrase_function_place(Pool *pool, const FunctionSummary *function);

/* To two figures, however small: 0.031%, 1.3%, 61% */
const char *phrase_small_share(Pool *pool, double share);

/* "instructions per tick" and so on. */
const char *phrase_counted(Pool *pool, const Run *run, MetricId metric);

/* How many of the first functions are worth showing. */
size_t phrase_functions_shown(const Functions *functions, size_t most);

/* The answer: which function will cost most, and how it grows. */
Phrase phrase_functions_headline(Pool *pool, const Run *run, const SweepSummary *sweep);

/* What the counts leave out, and how to get names. */
Phrases phrase_functions_caveats(Pool *pool, const SweepSummary *sweep);

/* Why a max_exponent claim on counts, which has not failed, has its verdict. */
const char *phrase_counted_claim(Pool *pool, const Claim *claim);

#endif
