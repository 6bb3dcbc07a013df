/* The reports of history and bisect. */
#ifndef SIMSWEEP_REPORT_HISTORY_H
#define SIMSWEEP_REPORT_HISTORY_H

#include "analyse/compare/bisection.h"
#include "analyse/compare/trend.h"
#include "report/chart/chart.h"

#include <stdio.h>

void report_history_terminal(FILE *out, const Trend *trend);
void report_history_markdown(FILE *out, const Trend *trend);
void report_history_html(FILE *out, const Trend *trend);
void report_history_json(FILE *out, const Trend *trend);

/* history, history-ceiling and history-exponent, as far as there are figures for them. */
Charts charts_of_history(Pool *pool, const Trend *trend);

void report_bisection_terminal(FILE *out, const Bisection *bisection);
void report_bisection_markdown(FILE *out, const Bisection *bisection);
void report_bisection_json(FILE *out, const Bisection *bisection);

#endif
