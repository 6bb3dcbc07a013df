/* Where a chart's plot area and words go, so that none overlaps another or the edge. gnuplot cannot measure
 * text, so it is told. Everything is in pixels, from the top left. */
#ifndef SIMSWEEP_REPORT_CHART_LAYOUT_H
#define SIMSWEEP_REPORT_CHART_LAYOUT_H

#include "report/chart/chart.h"

#define BOLD_WIDENING 1.14

typedef struct {
    double left;
    double top;
    double right;
    double bottom;
} Box;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT, ALIGN_UPRIGHT, ALIGN_COUNT } Alignment;

typedef struct {
    const char *text; /* printable, and one line */
    double x;
    double y; /* of the middle of the line */
    double size;
    Colour colour;
    Alignment alignment; /* upright text is centred, and reads upwards */
    bool is_bold;
} Words;

typedef struct {
    Box box;
    Colour colour;
} Patch;

/* A sample of a pen, in the legend. */
typedef struct {
    double left;
    double right;
    double y;
    Pen pen;
} Swatch;

typedef struct {
    double width;
    double height;
    double type_size;
    double pen_scale; /* for line widths and markers */
    Box plot;
    Words *words;
    size_t word_count;
    Patch *patches; /* behind the words */
    size_t patch_count;
    Swatch *swatches;
    size_t swatch_count;
} Layout;

/* A picture grows taller to hold its legend and captions. A slide stays 16:9, and its type shrinks. */
Layout layout_chart(Pool *pool, const Chart *chart, bool for_slides);

/* For a phone. */
Layout layout_narrow(Pool *pool, const Chart *chart);

double layout_x(const Layout *layout, const Chart *chart, double x);
double layout_y(const Layout *layout, const Chart *chart, double y);
double layout_level(const Layout *layout, const ChartAxis *axis,
                    double value); /* y, along any upright axis */
Box layout_tile(const Layout *layout, const Chart *chart, const Tile *tile);

/* The unit in which prose_ems measures these words. */
double words_em(const Words *words);

/* The space that the words take up. */
Box words_box(const Words *words);
bool boxes_overlap(Box a, Box b);

/* Adds each callout for which there is room beside its place. */
void layout_callouts(Pool *pool, Layout *layout, const Chart *chart);

#endif
