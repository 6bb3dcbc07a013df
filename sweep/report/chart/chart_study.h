#ifndef SIMSWEEP_REPORT_CHART_CHART_STUDY_H
#define SIMSWEEP_REPORT_CHART_CHART_STUDY_H

#include "report/chart/chart.h"

/* For each study: scaling-NAME, the speed-up; times-NAME; and systems-NAME if it has any. */
void charts_add_studies(Pool *pool, Charts *charts, const Summary *summary, const char *heading);

#endif
