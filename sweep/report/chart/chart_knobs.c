/* A bar for each knob's exponent, with its interval. */
#include "report/chart/chart.h"

#include "report/phrases/knobs.h"
#include "report/text/prose.h"

enum { MOST_BARS = 12, WIDEST_NAME_EMS = 10 };
enum { GROWS_BLUE = 0x5B9FCB, HELD_ORANGE = 0xE8914A, DEAD_GREY = 0xB8C0C8 };

static Label exponent_tick(double value) {
    Label label;
    snprintf(label.text, sizeof label.text, "%g", value);
    return label;
}

static void add_stroke(Pool *pool, Trace *trace, Dot from, Dot to) {
    *POOL_APPEND(pool, trace->dots, trace->dot_count) = from;
    *POOL_APPEND(pool, trace->dots, trace->dot_count) = to;
    *POOL_APPEND(pool, trace->dots, trace->dot_count) = (Dot){NAN, NAN, NAN, NULL};
}

static void add_bar(Pool *pool, Chart *chart, Trace *intervals, const Knob *knob, double y) {
    const Estimate time = knob->time;
    const Colour colour = knob->effect != KNOB_LIVE ? DEAD_GREY
                          : knob->value.follows_n   ? GROWS_BLUE
                                                    : HELD_ORANGE;
    const char *meaning = knob->effect != KNOB_LIVE ? "no effect shown"
                          : knob->value.follows_n   ? "grows with n"
                                                    : "held still";
    *POOL_APPEND(pool, chart->tiles, chart->tile_count) =
        (Tile){.x = {fmin(0, time.value), fmax(0, time.value)},
               .y = {y - 0.32, y + 0.32},
               .colour = colour,
               .tip = pool_format(pool, "%s\n%s", knob->value.name, phrase_estimate(pool, time))};
    add_stroke(pool, intervals, (Dot){time.low, y, y, NULL}, (Dot){time.high, y, y, NULL});
    for (int end = 0; end < 2; end++) {
        const double x = end ? time.high : time.low;
        add_stroke(pool, intervals, (Dot){x, y - 0.1, y - 0.1, NULL}, (Dot){x, y + 0.1, y + 0.1, NULL});
    }
    chart->x.low = fmin(chart->x.low, time.low);
    chart->x.high = fmax(chart->x.high, time.high);
    *POOL_APPEND(pool, chart->y.ticks, chart->y.tick_count) = y;
    names_append(pool, &chart->y.names,
                 pool_format(pool, "%s  %s",
                             prose_shorten(pool, knob->value.name, WIDEST_NAME_EMS, prose_ems),
                             phrase_decimal(pool, time.value)));
    for (size_t i = 0; i < chart->trace_count; i++)
        meaning = text_equal(chart->traces[i].label, meaning) ? NULL : meaning;
    chart_add_trace(pool, chart, (Trace){.label = meaning, .pen = {colour, STROKE_SOLID, MARKER_NONE, 9}});
}

void charts_add_knobs(Pool *pool, Charts *charts, const Summary *summary, const char *heading) {
    const KnobList *list = &summary->knobs->workload;
    Chart chart = chart_blank(heading);
    chart.x = (ChartAxis){pool_format(pool, "exponent of the %s", phrase_quantity(summary->run)),
                          exponent_tick, .high = 1, .is_linear = true};
    chart.y = (ChartAxis){"knob", exponent_tick, .is_linear = true};
    Trace intervals = {.label = "90% interval", .pen = {INK, STROKE_SOLID, MARKER_NONE, 1.6}};
    for (size_t i = 0; i < list->count && i < MOST_BARS && !isnan(list->items[i].time.value); i++)
        add_bar(pool, &chart, &intervals, &list->items[i], -(double)i);
    if (chart.tile_count == 0)
        return;
    chart.subtitle = phrase_knobs_centre(pool, summary);
    chart.y.low = 0.4 - (double)chart.tile_count;
    chart.y.high = 0.6;
    const double step = fmax(0.5, round((chart.x.high - chart.x.low) / 6));
    chart.x.low -= step / 5;
    chart.x.high += step / 5;
    for (int i = (int)ceil(chart.x.low / step); i * step <= chart.x.high; i++)
        *POOL_APPEND(pool, chart.x.ticks, chart.x.tick_count) = i * step;
    Trace zero = {.pen = {GREY, STROKE_SOLID, MARKER_NONE, 1}};
    add_stroke(pool, &zero, (Dot){0, chart.y.low, chart.y.low, NULL},
               (Dot){0, chart.y.high, chart.y.high, NULL});
    chart_add_trace(pool, &chart, zero);
    chart_add_trace(pool, &chart, intervals);
    if (list->count > MOST_BARS)
        phrases_add(pool, &chart.captions, TONE_PLAIN,
                    pool_format(pool, "The steepest %d of %zu knobs.", MOST_BARS, list->count));
    charts_add(pool, charts, chart, "knobs", NULL);
}
