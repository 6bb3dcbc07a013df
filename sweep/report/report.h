/* Every way of showing a summary. Nothing here measures, so any stored run can be shown again. Whoever
 * opened a stream checks it for errors. */
#ifndef SIMSWEEP_REPORT_REPORT_H
#define SIMSWEEP_REPORT_REPORT_H

#include "analyse/compare/compare.h"
#include "base/error.h"

#include <stdio.h>

/* In colour only on a terminal, and not under NO_COLOR. Each terminal report fits a screen, and has a full
 * form. */
void report_terminal(FILE *out, const Summary *summary);
void report_terminal_full(FILE *out, const Summary *summary);
void report_json(FILE *out, const Summary *summary);
void report_markdown(FILE *out, const Summary *summary);
void report_html(FILE *out, const Summary *summary);
void report_github_benchmark(FILE *out, const Summary *summary); /* github-action-benchmark JSON */

/* For stderr: a line for each sweep on a wrong axis, and each failed point with its detail. */
void report_warnings(FILE *out, const Summary *summary);

/* For `check`: the points and the axis of a run that has no samples. */
void report_plan_terminal(FILE *out, const Summary *summary);
void report_plan_terminal_full(FILE *out, const Summary *summary);
void report_plan_json(FILE *out, const Summary *summary);

void report_comparison_terminal(FILE *out, const Comparison *comparison);
void report_comparison_terminal_full(FILE *out, const Comparison *comparison);
void report_comparison_json(FILE *out, const Comparison *comparison);
void report_comparison_html(FILE *out, const Comparison *comparison);
void report_comparison_markdown(FILE *out, const Comparison *comparison);

#endif
