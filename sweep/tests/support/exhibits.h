/* Made-up runs for the reports to show, and a way to read what they write. */
#ifndef SIMSWEEP_TESTS_SUPPORT_EXHIBITS_H
#define SIMSWEEP_TESTS_SUPPORT_EXHIBITS_H

#include "report/report.h"

/* Live in a shell, gnuplot, XML, Markdown or a GitHub annotation; and one that is not printable. */
#define AWKWARD_NAME "a,\"b\" `id` <b>@x_{y} 5%: \\n|]]>&é"
#define BROKEN_NAME "esc\033[31m\xff\nline"

/* A complete run with a budget of 1/30 s at n = 1M, and no sweeps. */
Run *exhibit_blank(Pool *pool, RunKind kind);

/* Five points from 10k to 1M, with two systems, a probe and memory. Production has 0.4 n foragers, and takes
 * 1 s at 1M. `held_foragers` is NaN to follow it; otherwise line 24 of the config holds them there. */
Sweep *exhibit_add_foraging(Pool *pool, Run *run, const char *name, SweepKind kind, double held_foragers);

/* "both" follows production, and "targets-only" holds 4,000 foragers. */
Run *exhibit_foraging(Pool *pool);

/* Crosses foragers and targets, four values of each. */
void exhibit_add_grid(Pool *pool, Run *run, const char *name);

/* A point with one sample. */
Point *exhibit_add_point(Pool *pool, Sweep *sweep, double n, SampleStatus status, double seconds);

/* A gate whose one sample took `seconds`, of which `lost_s` went to other work. */
Run *exhibit_gate(Pool *pool, SampleStatus status, double seconds, double lost_s);

/* What is written to the stream, once it is closed. */
typedef struct {
    FILE *stream;
    char *text;
    size_t length;
} Transcript;

FILE *transcript_open(Transcript *transcript);
const char *transcript_close(Pool *pool, Transcript *transcript);

typedef void Report(FILE *out, const Summary *summary);
const char *exhibit_report(Pool *pool, Report *report, const Run *run);

/* With each run of white space as one space, so that a test need not know where lines break. */
const char *exhibit_unwrapped(Pool *pool, const char *text);

/* What xmllint finds for an XPath, or NULL if the XML is not well formed. */
const char *exhibit_xpath(Pool *pool, const char *xml, const char *xpath);

/* What the gate prints on a terminal. */
void exhibit_gate_lines(FILE *out, const Summary *summary);

#endif
