/* Charts as gnuplot scripts. Each script draws to gnuplot's standard output, names no file, and holds users'
 * text only in quoted labels. */
#ifndef SIMSWEEP_REPORT_CHART_GNUPLOT_H
#define SIMSWEEP_REPORT_CHART_GNUPLOT_H

#include "report/chart/layout.h"

#include <stdio.h>

#define PICTURE_FACE "DejaVu Sans"

typedef enum { PICTURE_SVG, PICTURE_PNG, PICTURE_PDF, PICTURE_FORMAT_COUNT } PictureFormat;

void gnuplot_put_picture(FILE *script, const Chart *chart, const Layout *layout, PictureFormat format);

/* In characters, with no words but the ticks. */
void gnuplot_put_sketch(FILE *script, const Chart *chart);

/* The character that marks a trace's dots in a sketch, or 0 if they have none. */
char gnuplot_sketch_symbol(const Chart *chart, size_t trace);

#endif
