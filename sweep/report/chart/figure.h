/* A chart inside the page. It is drawn here as SVG, so that the page needs no gnuplot and each dot can carry
 * its values. */
#ifndef SIMSWEEP_REPORT_CHART_FIGURE_H
#define SIMSWEEP_REPORT_CHART_FIGURE_H

#include "report/chart/chart.h"

#include <stdio.h>

void figure_put(FILE *out, const Chart *chart);

#endif
