/* A gate, or a suite of them, for a reviewer and for CI. */
#ifndef SIMSWEEP_REPORT_SUITE_H
#define SIMSWEEP_REPORT_SUITE_H

#include "analyse/claims/suite.h"

#include <stdio.h>

/* A short line for each claim, and then the reasons of those that do not plainly hold. */
void report_suite_lines(FILE *out, const Suite *suite);

/* One line, a row for each claim, what is to blame, and how to repeat it. The rest is folded. */
void report_suite_markdown(FILE *out, const Suite *suite);
void report_suite_html(FILE *out, const Suite *suite);

void report_suite_json(FILE *out, const Suite *suite);
void report_junit(FILE *out, const Suite *suite);

/* Files are named from `workspace`, the repository's folder, and not at all if it is NULL. */
void report_github_annotations(FILE *out, const Suite *suite, const char *workspace);

#endif
