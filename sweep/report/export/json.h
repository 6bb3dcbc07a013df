/* The pieces of the JSON summary that the plan and the comparison share. Each adds keys to an object. */
#ifndef SIMSWEEP_REPORT_EXPORT_JSON_H
#define SIMSWEEP_REPORT_EXPORT_JSON_H

#include "report/export/members.h"
#include "report/phrases/phrases.h"

enum { SUMMARY_FORMAT = 1 };

/* What was measured, and where. */
void summary_json_provenance(json_t *parent, const Run *run);

void summary_json_axis(Pool *pool, json_t *parent, const Run *run, const SweepSummary *sweep);

/* The name, axis, exponent, ceiling and prediction, so that no ceiling goes out without its axis. */
void summary_json_curve(Pool *pool, json_t *parent, const Run *run, const SweepSummary *sweep);

void summary_json_sweep(Pool *pool, json_t *parent, const Run *run, const SweepSummary *sweep);
void summary_json_functions(json_t *parent, const SweepSummary *sweep);
void summary_json_function(json_t *object, const FunctionSummary *function);
void summary_json_studies(Pool *pool, json_t *parent, const Summary *summary); /* the list "scalings" */
void summary_json_grid(Pool *pool, json_t *parent, const GridSummary *grid);
void summary_json_knobs(Pool *pool, json_t *parent, const Summary *summary);
void summary_json_revision(json_t *parent, Revision revision);
void summary_json_size(json_t *object, const PointComparison *point);
void summary_json_slowdown(json_t *parent, const Comparison *comparison);

/* Null if there is none. */
void summary_json_gate(Pool *pool, json_t *parent, const char *key, const Gate *gate);

void summary_json_phrases(json_t *parent, const char *key, Phrases phrases);

/* A cost's mean and bounds, which are null if it is NULL or no time. */
void summary_json_times(json_t *parent, const Cost *cost, bool passes_by_bound);

#endif
