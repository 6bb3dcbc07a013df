/* Flame graphs of growth, for a page: call paths as wide as their share, and coloured by their exponent. */
#ifndef SIMSWEEP_REPORT_CHART_FLAME_GRAPH_H
#define SIMSWEEP_REPORT_CHART_FLAME_GRAPH_H

#include "analyse/compare/compare.h"
#include "report/text/writer.h"

/* The prediction beside the largest size. */
void flame_graphs_of_sweep(Writer *writer, const SweepSummary *sweep);

/* For each profiled sweep, A beside B. */
void flame_graphs_of_comparison(Writer *writer, const Comparison *comparison);

#endif
