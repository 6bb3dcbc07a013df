/* Pictures, drawn by gnuplot. */
#ifndef SIMSWEEP_REPORT_CHART_PLOTS_H
#define SIMSWEEP_REPORT_CHART_PLOTS_H

#include "base/error.h"
#include "report/chart/chart.h"

#include <stdio.h>

typedef struct {
    const char *folder;  /* made if there is anything to put in it */
    const char *heading; /* NULL for the run's title */
    bool for_slides;     /* 16:9 with large type, and PDF beside SVG and PNG */
} PlotOptions;

typedef struct {
    Names paths;             /* what was written */
    bool gnuplot_is_missing; /* which is no failure: the error's message then says how to get plots */
    bool has_only_svg;       /* this gnuplot lacks the other terminals */
} PlotResult;

/* overview, systems-SWEEP, memory and grid-NAME, as far as the run has data for them. */
bool plots_draw(Pool *pool, const Summary *summary, const PlotOptions *options, PlotResult *result,
                Error *error);

bool plots_draw_charts(Pool *pool, Charts charts, const PlotOptions *options, PlotResult *result,
                       Error *error);

/* The overview in characters. Without gnuplot it draws nothing and fails. */
bool plots_draw_in_terminal(FILE *out, Charts charts, Error *error);

#endif
