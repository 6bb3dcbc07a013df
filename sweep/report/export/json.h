/* The pieces of the JSON summary that the plan and the comparison share. Each adds keys to an open object. */
#ifndef SIMSWEEP_REPORT_EXPORT_JSON_H
#define SIMSWEEP_REPORT_EXPORT_JSON_H

#include "report/export/emit.h"
#include "report/phrases/phrases.h"

enum { SUMMARY_FORMAT = 1 };

/* What was measured, and where. */
void summary_json_provenance(Emitter *emitter, const Run *run);

void summary_json_axis(Emitter *emitter, const Run *run, const SweepSummary *sweep);

/* The name, axis, exponent, ceiling and prediction, so that no ceiling goes out without its axis. */
void summary_json_curve(Emitter *emitter, const Run *run, const SweepSummary *sweep);

void summary_json_sweep(Emitter *emitter, const Run *run, const SweepSummary *sweep);
void summary_json_grid(Emitter *emitter, const GridSummary *grid);
void summary_json_phrases(Emitter *emitter, const char *key, Phrases phrases);

#endif
