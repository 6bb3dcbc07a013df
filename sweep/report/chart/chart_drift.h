/* Cost against tick. */
#ifndef SIMSWEEP_REPORT_CHART_CHART_DRIFT_H
#define SIMSWEEP_REPORT_CHART_CHART_DRIFT_H

#include "report/chart/chart.h"

/* ticks-NAME: the whole and its systems at the sweep's largest size with ticks, if it has enough of them. */
void charts_add_drift(Pool *pool, Charts *charts, const Run *run, const SweepSummary *sweep,
                      const char *heading);

#endif
