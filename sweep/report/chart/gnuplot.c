#include "report/chart/gnuplot.h"

#include <math.h>

#define PNG_ZOOM 1.5

typedef struct {
    FILE *script;
    const Layout *layout;
    double marker_scale;
} Canvas;

/* Double quotes are the only kind that can hold any text, but backquotes and @ are live inside them. */
static void put_quoted(FILE *script, const char *text) {
    putc('"', script);
    for (; *text; text++) {
        if (*text == '`' || *text == '@')
            fprintf(script, "\\%o", (unsigned)*text);
        else
            fprintf(script, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    }
    putc('"', script);
}

/* Each terminal has its own unit of type, line and marker. The scales make each a layout's pixel. */
static Canvas open_canvas(FILE *script, const Layout *layout, PictureFormat format) {
    const double width = layout->width;
    const double height = layout->height;
    fputs("reset\nset encoding utf8\nset terminal ", script);
    if (format == PICTURE_SVG)
        fprintf(script, "svg size %.0f,%.0f", width, height);
    else if (format == PICTURE_PNG)
        fprintf(script, "pngcairo size %.0f,%.0f fontscale %g linewidth %g dashlength 2", PNG_ZOOM * width,
                PNG_ZOOM * height, 0.75 * PNG_ZOOM, PNG_ZOOM);
    else
        fprintf(script, "pdfcairo size %gin,%gin fontscale 0.5625 linewidth 1.5 dashlength 2", width / 96,
                height / 96);
    fputs(" noenhanced rounded background 'white' font '" PICTURE_FACE ",12'\n", script);
    static const double marker_scales[PICTURE_FORMAT_COUNT] = {1, 1.5 * PNG_ZOOM, 1.125};
    return (Canvas){script, layout, marker_scales[format] * layout->pen_scale};
}

static void put_position(const Canvas *canvas, const char *word, double x, double y) {
    fprintf(canvas->script, " %s screen %.5f,%.5f", word, x / canvas->layout->width,
            1 - y / canvas->layout->height);
}

static void put_line_style(const Canvas *canvas, Pen pen) {
    static const char *const dashes[STROKE_COUNT] = {"solid", "solid", "(6,5)", "(1,5)"};
    fprintf(canvas->script, " linecolor rgb '#%06X' linewidth %.2f dashtype %s", pen.colour,
            pen.weight * canvas->layout->pen_scale, dashes[pen.stroke]);
}

static void put_marker_style(const Canvas *canvas, Pen pen) {
    static const int types[MARKER_COUNT] = {0, 7, 5, 13, 11, 15, 8, 6};
    static const double sizes[MARKER_COUNT] = {0, 0.95, 0.85, 1.2, 1.2, 1.1, 1.5, 1.8};
    fprintf(canvas->script, " pointtype %d pointsize %.2f linecolor rgb '#%06X' linewidth %.2f",
            types[pen.marker], sizes[pen.marker] * canvas->marker_scale, pen.colour,
            (pen.marker >= MARKER_BOUND ? pen.weight : 0.5) * canvas->layout->pen_scale);
}

static void put_words(const Canvas *canvas, const Words *words) {
    static const char *const alignments[ALIGN_COUNT] = {"left", "center", "right", "center rotate by 90"};
    fputs("set label ", canvas->script);
    put_quoted(canvas->script, words->text);
    put_position(canvas, "at", words->x, words->y);
    fprintf(canvas->script, " %s front font '" PICTURE_FACE "%s,%.0f' textcolor rgb '#%06X'\n",
            alignments[words->alignment], words->is_bold ? " Bold" : "", words->size, words->colour);
}

static void put_swatch(const Canvas *canvas, const Swatch *swatch) {
    if (swatch->pen.stroke != STROKE_NONE) {
        fputs("set arrow", canvas->script);
        put_position(canvas, "from", swatch->left, swatch->y);
        put_position(canvas, "to", swatch->right, swatch->y);
        fputs(" nohead", canvas->script);
        put_line_style(canvas, swatch->pen);
        putc('\n', canvas->script);
    }
    if (swatch->pen.marker != MARKER_NONE) {
        fputs("set label ''", canvas->script);
        put_position(canvas, "at", (swatch->left + swatch->right) / 2, swatch->y);
        fputs(" front point", canvas->script);
        put_marker_style(canvas, swatch->pen);
        putc('\n', canvas->script);
    }
}

static void put_patch(const Canvas *canvas, const Patch *patch) {
    fputs("set object rectangle", canvas->script);
    put_position(canvas, "from", patch->box.left, patch->box.bottom);
    put_position(canvas, "to", patch->box.right, patch->box.top);
    fprintf(canvas->script, " behind noclip fillcolor rgb '#%06X' fillstyle solid noborder\n", patch->colour);
}

static void put_axis(FILE *script, char name, const ChartAxis *axis, bool has_labels) {
    fprintf(script, "%s logscale %c\nset %crange [%.9e:%.9e]\nset %ctics nomirror scale 0 (",
            axis->is_linear ? "unset" : "set", name, name, axis->low, axis->high, name);
    for (size_t i = 0; i < axis->tick_count; i++)
        fprintf(script, "%s'%s' %.9e", i > 0 ? ", " : "", has_labels ? axis->label(axis->ticks[i]).text : "",
                axis->ticks[i]);
    fputs(")\n", script);
}

/* Every row starts with a number, so nothing in a block can end it. */
static void put_data(FILE *script, const Chart *chart) {
    for (size_t i = 0; i < chart->trace_count; i++) {
        fprintf(script, "$trace%zu <<END\n", i);
        for (size_t j = 0; j < chart->traces[i].dot_count; j++) {
            const Dot *dot = &chart->traces[i].dots[j];
            if (!isnan(dot->x))
                fprintf(script, "%.9e %.9e %.9e", dot->x, dot->y, dot->upper);
            putc('\n', script);
        }
        fputs("END\n", script);
    }
}

static void put_frame(const Canvas *canvas, const Chart *chart) {
    FILE *script = canvas->script;
    const Layout *layout = canvas->layout;
    put_axis(script, 'x', &chart->x, false);
    put_axis(script, 'y', &chart->y, false);
    fprintf(script,
            "set lmargin at screen %.5f\nset rmargin at screen %.5f\nset tmargin at screen %.5f\n"
            "set bmargin at screen %.5f\nunset key\nset clip two\nset border 3 linecolor rgb '#%06X'\n",
            layout->plot.left / layout->width, layout->plot.right / layout->width,
            1 - layout->plot.top / layout->height, 1 - layout->plot.bottom / layout->height, GREY);
    if (chart->heat.tick_count == 0)
        fprintf(script, "set grid linetype 1 linecolor rgb '#%06X'\n", RULE);
    for (size_t i = 0; i < chart->tile_count; i++)
        put_patch(canvas, &(Patch){layout_tile(layout, chart, &chart->tiles[i]), chart->tiles[i].colour});
}

/* The first plot is empty, and lets a chart with no dots still have its axes. */
static void put_traces(const Canvas *canvas, const Chart *chart) {
    FILE *script = canvas->script;
    put_data(script, chart);
    fputs("plot NaN", script);
    for (size_t i = 0; i < chart->trace_count; i++)
        if (trace_has_band(&chart->traces[i]))
            fprintf(script,
                    ", $trace%zu using 1:2:3 with filledcurves fillcolor rgb '#%06X' "
                    "fillstyle transparent solid %g noborder",
                    i, chart->traces[i].pen.colour, BAND_OPACITY);
    for (size_t i = 0; i < chart->trace_count; i++) {
        const Trace *trace = &chart->traces[i];
        if (trace->dot_count > 1 && trace->pen.stroke != STROKE_NONE) {
            fprintf(script, ", $trace%zu using 1:2 with lines", i);
            put_line_style(canvas, trace->pen);
        }
        if (trace->dot_count > 0 && trace->pen.marker != MARKER_NONE) {
            fprintf(script, ", $trace%zu every %zu using 1:2 with points", i, trace_marker_step(trace));
            put_marker_style(canvas, trace->pen);
        }
    }
    putc('\n', script);
}

void gnuplot_put_picture(FILE *script, const Chart *chart, const Layout *layout, PictureFormat format) {
    const Canvas canvas = open_canvas(script, layout, format);
    put_frame(&canvas, chart);
    for (size_t i = 0; i < layout->patch_count; i++)
        put_patch(&canvas, &layout->patches[i]);
    for (size_t i = 0; i < layout->swatch_count; i++)
        put_swatch(&canvas, &layout->swatches[i]);
    for (size_t i = 0; i < layout->word_count; i++)
        put_words(&canvas, &layout->words[i]);
    put_traces(&canvas, chart);
}

char gnuplot_sketch_symbol(const Chart *chart, size_t trace) {
    static const char symbols[] = "o#*x%&$=ABCDE";
    const Trace *marked = &chart->traces[trace];
    if (marked->pen.marker == MARKER_BOUND)
        return '^';
    if (!marked->label || marked->dot_count == 0)
        return 0;
    size_t earlier = 0;
    for (size_t i = 0; i < trace; i++)
        earlier += chart->traces[i].label && chart->traces[i].dot_count > 0;
    return symbols[earlier % (sizeof symbols - 1)];
}

void gnuplot_put_sketch(FILE *script, const Chart *chart) {
    fputs("set terminal dumb nofeed noenhanced size 79,24\nunset key\nset border 3\nset lmargin 10\n",
          script);
    put_axis(script, 'x', &chart->x, true);
    put_axis(script, 'y', &chart->y, true);
    if (chart_can_show(chart->budget))
        fprintf(script, "set arrow from graph 0, first %.9e to graph 1, first %.9e nohead\n", chart->budget,
                chart->budget);
    put_data(script, chart);
    fputs("plot NaN", script);
    for (size_t i = 0; i < chart->trace_count; i++)
        if (chart->traces[i].label && chart->traces[i].dot_count > 1)
            fprintf(script, ", $trace%zu using 1:2 with lines linetype 0", i);
    for (size_t i = 0; i < chart->trace_count; i++)
        if (gnuplot_sketch_symbol(chart, i) && chart->traces[i].dot_count > 0)
            fprintf(script, ", $trace%zu using 1:2 with points pointtype '%c'", i,
                    gnuplot_sketch_symbol(chart, i));
    putc('\n', script);
}
