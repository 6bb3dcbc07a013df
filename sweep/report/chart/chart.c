#include "report/chart/chart.h"

#include "report/text/prose.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_FILE_NAME = 60, MOST_MARKED_DOTS = 40, WIDEST_NAME_EMS = 24, OVER_BUDGET_TINT = 0xFDF4F3 };
enum { EXTRAPOLATION_STEPS = 16 };

static Label count_tick(double value) {
    Label label = units_count(value);
    if (value >= 1e3 && value < 1e4)
        snprintf(label.text, sizeof label.text, "%.3gk", value / 1e3);
    return label;
}

Chart chart_blank(const char *title) {
    const ChartAxis counts = {.title = "n", .label = count_tick, .low = NAN, .high = NAN};
    const ChartAxis times = {.title = "time", .label = units_time, .low = NAN, .high = NAN};
    return (Chart){.title = title, .x = counts, .y = times, .heat = times, .budget = NAN, .at = NAN};
}

static const char *safe_name(Pool *pool, const char *stem, const char *detail) {
    char *name = pool_alloc(pool, strlen(stem) + LONGEST_FILE_NAME + 3, 1);
    char *end = stpcpy(stpcpy(name, stem), "-");
    for (const char *limit = end + LONGEST_FILE_NAME; *detail && end < limit; detail++) {
        if (isalnum((unsigned char)*detail) || *detail == '_')
            *end++ = *detail;
        else if (end[-1] != '-')
            *end++ = '-';
    }
    if (end[-1] == '-')
        end[-1] = '\0';
    return name;
}

/* Letter case does not count, since some file systems ignore it. */
static bool is_taken(const Charts *charts, const char *name) {
    for (size_t i = 0; i < charts->count; i++)
        if (strcasecmp(charts->items[i].name, name) == 0)
            return true;
    return false;
}

void charts_add(Pool *pool, Charts *charts, Chart chart, const char *stem, const char *detail) {
    const char *name = safe_name(pool, stem, detail ? detail : "");
    chart.name = name;
    for (size_t number = 2; is_taken(charts, chart.name); number++)
        chart.name = pool_format(pool, "%s-%zu", name, number);
    *POOL_APPEND(pool, charts->items, charts->count) = chart;
}

Pen chart_pen(size_t index) {
    /* Okabe and Ito's palette, with a wine red for its yellow, which is too pale on white. */
    static const Colour colours[] = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x882255};
    const size_t shapes = MARKER_PENTAGON - MARKER_CIRCLE + 1;
    return (Pen){colours[index % COUNT_OF(colours)], STROKE_SOLID, (Marker)(MARKER_CIRCLE + index % shapes),
                 2.4};
}

Pen chart_sweep_pen(const SweepSummary *sweep, size_t index) {
    Pen pen = chart_pen(index);
    if (sweep->sweep->kind == SWEEP_REFERENCE)
        pen.colour = INK;
    if (sweep->axis.status == AXIS_DIFFERS)
        pen.stroke = STROKE_DASHED;
    return pen;
}

const char *chart_sweep_name(Pool *pool, const Run *run, const SweepSummary *sweep) {
    Names names = {0};
    for (size_t i = 0; i < run->results.sweep_count; i++)
        names_append(pool, &names, run->results.sweeps[i].name);
    return pool_format(pool, "%s%s",
                       prose_shorten_among(pool, sweep->sweep->name, &names, WIDEST_NAME_EMS, prose_ems),
                       sweep->axis.status == AXIS_DIFFERS ? " (wrong axis)" : "");
}

bool chart_shows_systems(const Sweep *sweep) {
    return sweep->systems.count > 1U + names_have(&sweep->systems, OTHER_SYSTEM);
}

bool chart_can_show(double value) {
    return value > 1e-30 && value < 1e30;
}

void trace_add_dot(Pool *pool, Trace *trace, Dot dot) {
    dot.upper = chart_can_show(dot.upper) ? fmax(dot.upper, dot.y) : dot.y;
    if (chart_can_show(dot.x) && chart_can_show(dot.y))
        *POOL_APPEND(pool, trace->dots, trace->dot_count) = dot;
}

bool trace_has_band(const Trace *trace) {
    for (size_t i = 0; trace->dot_count > 1 && i < trace->dot_count; i++)
        if (trace->dots[i].upper > trace->dots[i].y)
            return true;
    return false;
}

size_t trace_marker_step(const Trace *trace) {
    const bool is_long = trace->dot_count > MOST_MARKED_DOTS && trace->pen.stroke != STROKE_NONE;
    return is_long ? 4 * trace->dot_count / MOST_MARKED_DOTS : 1;
}

void chart_add_trace(Pool *pool, Chart *chart, Trace trace) {
    if (trace.dot_count == 1 && trace.pen.marker == MARKER_NONE) /* a line would not show */
        trace.pen.marker = MARKER_SQUARE;
    if (trace.dot_count > 0 || trace.label)
        *POOL_APPEND(pool, chart->traces, chart->trace_count) = trace;
}

void chart_extrapolate(Pool *pool, Chart *chart, Colour colour, double from_n, double to_n,
                       Estimate (*predict)(const void *curve, double n), const void *curve) {
    if (!(to_n > from_n))
        return;
    Trace band = {.pen = {colour, STROKE_NONE, MARKER_NONE, 0}};
    Trace line = {.pen = {colour, STROKE_DOTTED, MARKER_NONE, 2}};
    for (int step = 0; step <= EXTRAPOLATION_STEPS; step++) {
        const double n = from_n * pow(to_n / from_n, (double)step / EXTRAPOLATION_STEPS);
        const Estimate predicted = predict(curve, n);
        trace_add_dot(pool, &band, (Dot){n, predicted.low, predicted.high, NULL});
        trace_add_dot(pool, &line, (Dot){.x = n, .y = predicted.value});
    }
    if (trace_has_band(&band))
        chart_add_trace(pool, chart, band);
    chart_add_trace(pool, chart, line);
    static const char explanation[] = "; dotted where extrapolated, within its interval";
    if (!strstr(chart->subtitle, explanation))
        chart->subtitle = pool_format(pool, "%s%s", chart->subtitle, explanation);
}

void chart_explain(Pool *pool, Chart *chart, const char *label, Pen pen) {
    for (size_t i = 0; i < chart->trace_count; i++)
        if (text_equal(chart->traces[i].label, label))
            return;
    pen.colour = GREY;
    chart_add_trace(pool, chart, (Trace){.label = label, .pen = pen});
}

void axis_include(ChartAxis *axis, double value) {
    if (chart_can_show(value)) {
        axis->low = fmin(axis->low, value);
        axis->high = fmax(axis->high, value);
    }
}

static void add_ticks(Pool *pool, ChartAxis *axis, const char *leading_digits, int decade_step) {
    for (int decade = (int)floor(log10(axis->low)); decade <= log10(axis->high); decade++) {
        for (const char *digit = leading_digits; *digit && decade % decade_step == 0; digit++) {
            const double value = (*digit - '0') * pow(10, decade);
            if (value >= axis->low && value <= axis->high)
                *POOL_APPEND(pool, axis->ticks, axis->tick_count) = value;
        }
    }
}

static void finish_linear(Pool *pool, ChartAxis *axis, double margin) {
    axis->high *= 1 + 2 * margin;
    axis->low = 1e-9 * axis->high; /* as good as zero, and can still be shown */
    const double decade = pow(10, floor(log10(axis->high)));
    const double leading = axis->high / decade;
    const double step = fmax(axis->is_whole ? 1 : 0, decade * (leading < 1.6 ? 0.2 : leading < 4 ? 0.5 : 1));
    for (int i = 1; i * step <= axis->high; i++)
        *POOL_APPEND(pool, axis->ticks, axis->tick_count) = i * step;
}

void axis_finish(Pool *pool, ChartAxis *axis, double margin) {
    const double fewest_decades = 0.7;
    if (isnan(axis->low))
        axis->low = axis->high = 1;
    if (axis->is_linear) {
        finish_linear(pool, axis, margin);
        return;
    }
    double decades = log10(axis->high / axis->low);
    const double widening = fmax(margin * decades, (fewest_decades - decades) / 2);
    axis->low /= pow(10, widening);
    axis->high *= pow(10, widening);
    decades += 2 * widening;
    add_ticks(pool, axis, decades < 1.1 ? "12357" : decades < 2.6 ? "125" : "1", (int)ceil(decades / 8));
}

double axis_fraction(const ChartAxis *axis, double value) {
    if (axis->is_linear)
        return (value - axis->low) / (axis->high - axis->low);
    return log(value / axis->low) / log(axis->high / axis->low);
}

/* The budget and the scale that must be held go under the curves. */
static void add_rule(Pool *pool, Chart *chart, Dot from, Dot to, Pen pen) {
    Trace rule = {.pen = pen};
    trace_add_dot(pool, &rule, from);
    trace_add_dot(pool, &rule, to);
    if (rule.dot_count == 0)
        return;
    chart_add_trace(pool, chart, rule);
    memmove(chart->traces + 1, chart->traces, (chart->trace_count - 1) * sizeof rule);
    chart->traces[0] = rule;
}

void chart_frame(Pool *pool, Chart *chart) {
    for (size_t i = 0; i < chart->trace_count; i++) {
        for (size_t j = 0; j < chart->traces[i].dot_count; j++) {
            const Dot *dot = &chart->traces[i].dots[j];
            axis_include(&chart->x, dot->x);
            axis_include(&chart->y, dot->y);
            axis_include(&chart->y, dot->upper);
        }
    }
    axis_include(&chart->x, chart->at);
    axis_include(&chart->y, chart->budget);
    axis_finish(pool, &chart->x, 0.04);
    axis_finish(pool, &chart->y, 0.07);
    add_rule(pool, chart, (Dot){.x = chart->x.low, .y = chart->budget},
             (Dot){.x = chart->x.high, .y = chart->budget},
             (Pen){BUDGET_RED, STROKE_SOLID, MARKER_NONE, 1.8});
    add_rule(pool, chart, (Dot){.x = chart->at, .y = chart->y.low}, (Dot){.x = chart->at, .y = chart->y.high},
             (Pen){GREY, STROKE_DASHED, MARKER_NONE, 1});
    if (chart_can_show(chart->budget))
        *POOL_APPEND(pool, chart->tiles, chart->tile_count) =
            (Tile){{chart->x.low, chart->x.high}, {chart->budget, chart->y.high}, .colour = OVER_BUDGET_TINT};
}

static Colour blend(Colour from, Colour to, double fraction) {
    Colour mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (Colour)lround((from >> shift & 0xFF) * (1 - fraction) + (to >> shift & 0xFF) * fraction)
                 << shift;
    return mixed;
}

Colour chart_heat_colour(const Chart *chart, double value) {
    return blend(0xF4F9FD, 0x1D4F86, fmin(1, fmax(0, axis_fraction(&chart->heat, value))));
}
