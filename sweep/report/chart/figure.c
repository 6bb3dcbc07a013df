#include "report/chart/figure.h"

#include "report/chart/layout.h"
#include "report/text/prose.h"

#include <math.h>

typedef struct {
    FILE *out;
    const Chart *chart;
    const Layout *layout;
    bool has_tips;
} Figure;

/* Ends the start tag of an element, gives it its tooltip, and closes it. */
static void close_with_tip(FILE *out, const char *tag, const char *tip) {
    if (!tip) {
        fputs("/>\n", out);
        return;
    }
    fputs(" class=\"hover\"><title>", out);
    prose_put_xml(out, tip);
    fprintf(out, "</title></%s>\n", tag);
}

static void put_rectangle(FILE *out, Box box, Colour colour, const char *tip) {
    fprintf(out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"#%06X\"", box.left,
            box.top, box.right - box.left, box.bottom - box.top, colour);
    close_with_tip(out, "rect", tip);
}

/* Ends a path whose data has been written. */
static void close_stroke(FILE *out, Pen pen) {
    static const char *const dashes[STROKE_COUNT] = {"none", "none", "8 7", "1 6"};
    fprintf(out, "\" fill=\"none\" stroke=\"#%06X\" stroke-width=\"%g\" stroke-dasharray=\"%s\"/>\n",
            pen.colour, pen.weight, dashes[pen.stroke]);
}

static void put_line(FILE *out, Box ends, Pen pen) {
    fprintf(out, "<path d=\"M%.1f %.1fL%.1f %.1f", ends.left, ends.top, ends.right, ends.bottom);
    close_stroke(out, pen);
}

static void put_marker(FILE *out, double x, double y, Pen pen) {
    static const char *const shapes[MARKER_COUNT] = {NULL,
                                                     "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
                                                     "m-4-4h8v8h-8z",
                                                     "m0-5.5 5.5 5.5-5.5 5.5-5.5-5.5z",
                                                     "m-5.5-3.5h11l-5.5 9.5z",
                                                     "m0 5-4.8-3.5 1.9-5.5h5.8l1.9 5.5z",
                                                     "m-7 4.5h14l-7-12z",
                                                     "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0"};
    if (pen.marker == MARKER_NONE)
        return;
    fprintf(out, "<path d=\"M%.1f %.1f%s", x, y, shapes[pen.marker]);
    if (pen.marker >= MARKER_BOUND)
        close_stroke(out, pen);
    else
        fprintf(out, "\" fill=\"#%06X\"/>\n", pen.colour);
}

static void put_vertex(const Figure *figure, bool is_first, double x, double y) {
    fprintf(figure->out, "%c%.1f %.1f", is_first ? 'M' : 'L', layout_x(figure->layout, figure->chart, x),
            layout_y(figure->layout, figure->chart, y));
}

static void begin_path(const Figure *figure, const Trace *trace) {
    fputs("<path d=\"", figure->out);
    for (size_t i = 0; i < trace->dot_count; i++)
        if (!isnan(trace->dots[i].x))
            put_vertex(figure, i == 0 || isnan(trace->dots[i - 1].x), trace->dots[i].x, trace->dots[i].y);
}

static void put_trace(const Figure *figure, const Trace *trace) {
    if (trace_has_band(trace)) {
        begin_path(figure, trace);
        for (size_t i = trace->dot_count; i-- > 0;)
            put_vertex(figure, false, trace->dots[i].x, trace->dots[i].upper);
        fprintf(figure->out, "\" fill=\"#%06X\" opacity=\"%g\"/>\n", trace->pen.colour, BAND_OPACITY);
    }
    if (trace->pen.stroke != STROKE_NONE && trace->dot_count > 1) {
        begin_path(figure, trace);
        close_stroke(figure->out, trace->pen);
    }
    for (size_t i = 0; i < trace->dot_count; i += trace_marker_step(trace))
        put_marker(figure->out, layout_x(figure->layout, figure->chart, trace->dots[i].x),
                   layout_y(figure->layout, figure->chart, trace->dots[i].y), trace->pen);
}

/* Unseen, larger than the markers, and on top of everything. */
static void put_hover_targets(const Figure *figure, const Trace *trace) {
    for (size_t i = 0; i < trace->dot_count; i++) {
        const Dot *dot = &trace->dots[i];
        if (!dot->tip)
            continue;
        fprintf(figure->out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"9\" fill=\"transparent\"",
                layout_x(figure->layout, figure->chart, dot->x),
                layout_y(figure->layout, figure->chart, dot->y));
        close_with_tip(figure->out, "circle", dot->tip);
    }
}

static void put_background(const Figure *figure) {
    const Chart *chart = figure->chart;
    const Layout *layout = figure->layout;
    const Box plot = layout->plot;
    for (size_t i = 0; i < chart->tile_count; i++)
        put_rectangle(figure->out, layout_tile(layout, chart, &chart->tiles[i]), chart->tiles[i].colour,
                      figure->has_tips ? chart->tiles[i].tip : NULL);
    const Pen rule = {RULE, STROKE_SOLID, MARKER_NONE, 1};
    for (size_t i = 0; chart->heat.tick_count == 0 && i < chart->x.tick_count; i++) {
        const double x = layout_x(layout, chart, chart->x.ticks[i]);
        put_line(figure->out, (Box){x, plot.top, x, plot.bottom}, rule);
    }
    for (size_t i = 0; chart->heat.tick_count == 0 && i < chart->y.tick_count; i++) {
        const double y = layout_y(layout, chart, chart->y.ticks[i]);
        put_line(figure->out, (Box){plot.left, y, plot.right, y}, rule);
    }
    fprintf(figure->out, "<path d=\"M%.1f %.1fV%.1fH%.1f", plot.left, plot.top, plot.bottom, plot.right);
    close_stroke(figure->out, (Pen){GREY, STROKE_SOLID, MARKER_NONE, 1});
}

static void put_words(FILE *out, const Words *words) {
    static const char *const anchors[ALIGN_COUNT] = {"start", "middle", "end", "middle"};
    fprintf(out,
            "<text transform=\"translate(%.1f %.1f)%s\" dy=\".35em\" font-size=\"%.0f\" fill=\"#%06X\" "
            "text-anchor=\"%s\"%s>",
            words->x, words->y, words->alignment == ALIGN_UPRIGHT ? " rotate(-90)" : "", words->size,
            words->colour, anchors[words->alignment], words->is_bold ? " font-weight=\"bold\"" : "");
    prose_put_xml(out, words->text);
    fputs("</text>\n", out);
}

/* An inner viewport cuts off whatever leaves the plot. */
static void put_traces(const Figure *figure) {
    const Box plot = figure->layout->plot;
    const double width = plot.right - plot.left;
    const double height = plot.bottom - plot.top;
    fprintf(figure->out,
            "<svg x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" viewBox=\"%.1f %.1f %.1f %.1f\">\n",
            plot.left, plot.top, width, height, plot.left, plot.top, width, height);
    for (size_t i = 0; i < figure->chart->trace_count; i++)
        put_trace(figure, &figure->chart->traces[i]);
    for (size_t i = 0; figure->has_tips && i < figure->chart->trace_count; i++)
        put_hover_targets(figure, &figure->chart->traces[i]);
    fputs("</svg>\n", figure->out);
}

static void put_drawing(FILE *out, const Chart *chart, bool is_narrow) {
    Pool pool = {0};
    const Layout layout = is_narrow ? layout_narrow(&pool, chart) : layout_chart(&pool, chart, false);
    const Figure figure = {out, chart, &layout, !is_narrow};
    fprintf(out, "<svg class=\"%s\" viewBox=\"0 0 %.0f %.0f\" role=\"img\" aria-label=\"",
            is_narrow ? "narrow" : "wide", layout.width, layout.height);
    prose_put_xml(out, chart->title);
    fputs("\">\n", out);
    put_background(&figure);
    put_traces(&figure);
    for (size_t i = 0; i < layout.patch_count; i++)
        put_rectangle(out, layout.patches[i].box, layout.patches[i].colour, NULL);
    for (size_t i = 0; i < layout.swatch_count; i++) {
        const Swatch *swatch = &layout.swatches[i];
        if (swatch->pen.stroke != STROKE_NONE)
            put_line(out, (Box){swatch->left, swatch->y, swatch->right, swatch->y}, swatch->pen);
        put_marker(out, (swatch->left + swatch->right) / 2, swatch->y, swatch->pen);
    }
    for (size_t i = 0; i < layout.word_count; i++)
        put_words(out, &layout.words[i]);
    fputs("</svg>", out);
    pool_free(&pool);
}

/* A wide drawing's type would be too small on a phone. The page's style shows one of the two. */
void figure_put(FILE *out, const Chart *chart) {
    fprintf(out, "<figure id=\"%s\">", chart->name);
    put_drawing(out, chart, false);
    put_drawing(out, chart, true);
    fputs("</figure>\n", out);
}
