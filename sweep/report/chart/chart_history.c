/* The cost, the ceiling and the exponent against the commit. */
#include "report/history.h"

#include "report/phrases/history.h"

#include <math.h>

typedef double Figure(const TrendPoint *point);

static double cost_of(const TrendPoint *point) {
    return point->cost.value;
}

static double ceiling_of(const TrendPoint *point) {
    return point->ceiling_n;
}

static double exponent_of(const TrendPoint *point) {
    return point->exponent.value;
}

static void add_marks(Pool *pool, Chart *chart, const Trend *trend, Figure *figure) {
    Trace line = {.pen = chart_pen(0)};
    Trace steps[] = {
        [CHANGE_SLOWER] = {.label = "slower", .pen = {BUDGET_RED, STROKE_NONE, MARKER_RING, 2.4}},
        [CHANGE_FASTER] = {.label = "faster", .pen = {0x009E73, STROKE_NONE, MARKER_RING, 2.4}},
        [CHANGE_MIXED] = {.label = "mixed", .pen = {0xE69F00, STROKE_NONE, MARKER_RING, 2.4}},
        [CHANGE_FAILED] = {.label = "failed, so not measured",
                           .pen = {GREY, STROKE_NONE, MARKER_BOUND, 1.6}}};
    double level = NAN;
    for (size_t i = 0; i < trend->count && isnan(level); i++)
        level = figure(&trend->points[i]);
    for (size_t i = 0; i < trend->count; i++) {
        const TrendPoint *point = &trend->points[i];
        const char *commit = phrase_revision(pool, point->entry->revision);
        const char *subject = phrase_subject(pool, point->entry->revision);
        const char *step = phrase_step(pool, point).text;
        Dot dot = {.x = (double)i + 1, .y = figure(point)};
        dot.tip = pool_format(pool, "%s %s: %s", commit, subject ? subject : "",
                              isnan(dot.y) ? "not measured" : chart->y.label(dot.y).text);
        trace_add_dot(pool, &line, dot);
        level = dot.y = isnan(dot.y) ? level : dot.y;
        if (point->change == CHANGE_NOT_SHOWN || !chart_can_show(dot.y))
            continue;
        trace_add_dot(pool, &steps[point->change], dot);
        if (point->change != CHANGE_FAILED)
            *POOL_APPEND(pool, chart->callouts, chart->callout_count) = (Callout){
                dot.x, dot.y, figure == cost_of ? pool_format(pool, "%s, %s", commit, step) : commit, commit,
                steps[point->change].pen.colour};
    }
    chart_add_trace(pool, chart, line);
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (steps[i].dot_count > 0)
            chart_add_trace(pool, chart, steps[i]);
}

static void add_chart(Pool *pool, Charts *charts, const Trend *trend, Chart chart, Figure *figure,
                      const char *detail) {
    chart.subtitle = trend->history->title;
    chart.x.title =
        pool_format(pool, "commit, from %s to %s", phrase_revision(pool, trend->points[0].entry->revision),
                    phrase_revision(pool, trend->points[trend->count - 1].entry->revision));
    chart.x.is_linear = chart.y.is_linear = chart.x.is_whole = true;
    chart.captions = phrase_trend_caveats(pool, trend, phrase_axis_caption);
    add_marks(pool, &chart, trend, figure);
    if (chart.trace_count == 0 || chart.traces->dot_count < 2)
        return;
    chart_frame(pool, &chart);
    charts_add(pool, charts, chart, "history", detail);
}

Charts charts_of_history(Pool *pool, const Trend *trend) {
    Charts charts = {0};
    if (!trend->run)
        return charts;
    Chart cost = chart_blank(pool_format(pool, "The %s, commit by commit", phrase_trend_cost(pool, trend)));
    cost.y.title = metrics[trend->metric].title;
    cost.y.label = metrics[trend->metric].label;
    cost.budget = trend->run->plan.budget.limits[trend->metric];
    add_chart(pool, &charts, trend, cost, cost_of, NULL);

    Chart ceiling = chart_blank("The ceiling, commit by commit");
    ceiling.y = ceiling.x;
    ceiling.y.title = pool_format(pool, "%s within budget", phrase_run_scale(trend->run));
    add_chart(pool, &charts, trend, ceiling, ceiling_of, "ceiling");

    Chart exponent = chart_blank("The exponent, commit by commit");
    exponent.y = exponent.x;
    exponent.y.title = "exponent";
    add_chart(pool, &charts, trend, exponent, exponent_of, "exponent");
    return charts;
}
