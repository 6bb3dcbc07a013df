/* A picture on logarithmic axes, as data. The charts_ functions say what a run's pictures hold, layout.h
 * places the text, and gnuplot.h or the page draws them. */
#ifndef SIMSWEEP_REPORT_CHART_CHART_H
#define SIMSWEEP_REPORT_CHART_CHART_H

#include "base/units.h"
#include "report/phrases/phrases.h"

typedef uint32_t Colour; /* 0xRRGGBB */

enum { INK = 0x1B1F24, GREY = 0x5C6670, RULE = 0xE2E6EA, PAPER = 0xFFFFFF, BUDGET_RED = 0xA31621 };

/* A longer curve is thinned to this. */
enum { MOST_DOTS = 200 };

#define BAND_OPACITY 0.22

typedef enum { STROKE_NONE, STROKE_SOLID, STROKE_DASHED, STROKE_DOTTED, STROKE_COUNT } Stroke;

typedef enum {
    MARKER_NONE,
    MARKER_CIRCLE,
    MARKER_SQUARE,
    MARKER_DIAMOND,
    MARKER_WEDGE,
    MARKER_PENTAGON,
    MARKER_BOUND, /* an open triangle, pointing up */
    MARKER_RING,
    MARKER_COUNT
} Marker;

typedef struct {
    Colour colour;
    Stroke stroke;
    Marker marker;
    double weight; /* the line's width, in pixels */
} Pen;

typedef struct {
    double x; /* NaN lifts the pen */
    double y;
    double upper;    /* the top of the band, if it is above y */
    const char *tip; /* shown on hover */
} Dot;

typedef struct {
    const char *label; /* NULL keeps it out of the legend */
    Pen pen;
    Dot *dots;
    size_t dot_count;
} Trace;

/* Words beside a place on the chart. They repeat what is said elsewhere, and are left out if crowded. */
typedef struct {
    double x;
    double y;
    const char *text;
    const char *shorter; /* to try if the text has no room, or NULL */
    Colour colour;
} Callout;

typedef struct {
    double x[2];
    double y[2];
    Colour colour;
    const char *tip;
    const char *text; /* in its upper left corner, if it fits; or NULL */
} Tile;

typedef struct {
    const char *title;
    Label (*label)(double value);
    double low;
    double high;
    double *ticks;
    size_t tick_count;
    bool is_linear; /* from zero, instead of logarithmic */
    bool is_whole;  /* a linear axis that counts things */
    Names names;    /* of the ticks of y, in place of their labels */
} ChartAxis;

typedef struct {
    const char *name; /* of its files; safe, and unlike any other's */
    const char *title;
    const char *subtitle;
    ChartAxis x;
    ChartAxis y;
    ChartAxis heat; /* has no ticks unless the tiles are coloured by it */
    double budget;  /* a level of y, or NaN */
    double at;      /* the x that must be held, or NaN */
    Tile *tiles;
    size_t tile_count;
    Trace *traces; /* drawn in this order */
    size_t trace_count;
    Callout *callouts;
    size_t callout_count;
    Phrases captions;
} Chart;

typedef struct {
    Chart *items;
    size_t count;
} Charts;

/* The overview comes first. A NULL heading stands for the run's title. */
Charts charts_of_run(Pool *pool, const Summary *summary, const char *heading);

/* For a lesson: only the pictures of time, with the guides on the overview. A guide is a curve that was
 * worked out and not measured, and needs only a label and dots. */
Charts charts_of_lesson(Pool *pool, const Summary *summary, const char *heading, const Trace *guides,
                        size_t guide_count);
Charts charts_of_comparison(Pool *pool, const Comparison *comparison, const char *heading);
void charts_add_grid(Pool *pool, Charts *charts, const Summary *summary, const GridSummary *grid,
                     const char *heading);
void charts_add_knobs(Pool *pool, Charts *charts, const Summary *summary, const char *heading);
void charts_add_functions(Pool *pool, Charts *charts, const Run *run, const SweepSummary *sweep,
                          const char *heading);

/* For each study: scaling-NAME, the speed-up; times-NAME; and systems-NAME if it has any. */
void charts_add_studies(Pool *pool, Charts *charts, const Summary *summary, const char *heading);

/* For building them. */

/* A chart of time against n, with nothing on it. */
Chart chart_blank(const char *title);

/* Appends the chart under the name STEM, or STEM-DETAIL made safe. */
void charts_add(Pool *pool, Charts *charts, Chart chart, const char *stem, const char *detail);

/* Colour-blind-safe, and with a marker that tells apart the curves that share a colour. */
Pen chart_pen(size_t index);

/* Production's own path is black, and a wrong axis is dashed. */
Pen chart_sweep_pen(const SweepSummary *sweep, size_t index);

/* The sweep's name, flagged if its axis is wrong. */
const char *chart_sweep_name(Pool *pool, const Run *run, const SweepSummary *sweep);

/* Whether its systems get a picture: a single one would only repeat the whole. */
bool chart_shows_systems(const Sweep *sweep);

/* Whether a logarithmic axis can show it. */
bool chart_can_show(double value);

/* Passes over a dot that cannot be shown. */
void trace_add_dot(Pool *pool, Trace *trace, Dot dot);
bool trace_has_band(const Trace *trace);

/* A long curve has a marker only on every so many dots. */
size_t trace_marker_step(const Trace *trace);
void chart_add_trace(Pool *pool, Chart *chart, Trace trace);

/* Carries a curve on as a dotted line, in the band of its interval. */
void chart_extrapolate(Pool *pool, Chart *chart, Colour colour, double from_n, double to_n,
                       Estimate (*predict)(const void *curve, double n), const void *curve);

/* A legend entry for a pen that several traces use, unless it is there already. */
void chart_explain(Pool *pool, Chart *chart, const char *label, Pen pen);

/* The minima with their band, the lower bounds, the crossing, and the fit as far as it is extrapolated. */
void chart_add_sweep(Pool *pool, Chart *chart, const Run *run, const SweepSummary *sweep, const char *name,
                     Pen pen);

/* Fits both axes to the traces, the budget and the scale that must be held, and shades what is over. */
void chart_frame(Pool *pool, Chart *chart);

void axis_include(ChartAxis *axis, double value);

/* Widens the range by `margin` of its length at each end, and chooses ticks. */
void axis_finish(Pool *pool, ChartAxis *axis, double margin);

/* From 0 at the low end to 1 at the high end. */
double axis_fraction(const ChartAxis *axis, double value);

/* Dearer is darker. */
Colour chart_heat_colour(const Chart *chart, double value);

#endif
