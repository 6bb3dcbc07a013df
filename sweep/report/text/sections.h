/* The parts of a report for people, for any Writer. */
#ifndef SIMSWEEP_REPORT_TEXT_SECTIONS_H
#define SIMSWEEP_REPORT_TEXT_SECTIONS_H

#include "report/selection.h"
#include "report/text/writer.h"

enum { MOST_FAILED_COMMITS = 3 };

/* The answer, a row for each sweep, and every warning that qualifies them. */
void section_verdict(Writer *writer, const Summary *summary);

/* Each study's warnings and answer, and a note on each sweep that may be a study. */
void section_studies_verdict(Writer *writer, const Summary *summary);

/* Each sweep, the reference and each grid, and then the observed laws. */
void section_details(Writer *writer, const Summary *summary);
void section_sweep(Writer *writer, const Run *run, const SweepSummary *sweep);
void section_systems(Writer *writer, const SweepSummary *sweep, Indices points);
const char *section_systems_briefly(Pool *pool, const SweepSummary *sweep); /* or NULL */
void section_functions(Writer *writer, const Summary *summary);             /* of every profiled sweep */
void section_grid(Writer *writer, const Run *run, const GridSummary *grid);
void section_study(Writer *writer, const Run *run, const Study *study);
void section_knobs(Writer *writer, const Summary *summary);
void section_laws(Writer *writer, const Run *run);

/* The title, what was measured, and against which budget. */
void section_title(Writer *writer, const Run *run);
void section_machine(Writer *writer, const Run *run);

/* The first `most` of the points that failed, each with what the target said. */
void section_failures(Writer *writer, const Summary *summary, size_t most);

void section_sweep_heading(Writer *writer, const Sweep *sweep);
void section_plan(Writer *writer, const Summary *summary);

void section_comparison_sides(Writer *writer, const Comparison *comparison);
void section_comparison_sizes(Writer *writer, const Comparison *comparison); /* as evidence in a gate */
void section_comparison_verdict(Writer *writer, const Comparison *comparison);
void section_comparison_details(Writer *writer, const Comparison *comparison);

#endif
