/* The curves of a profiled sweep's functions, carried on to production's size. */
#include "report/chart/chart.h"

#include "report/phrases/functions.h"
#include "report/text/prose.h"

#include <math.h>

enum { MOST_CURVES = 5, WIDEST_NAME_EMS = 22 };

/* A function's first counts may be tiny, and would squeeze the rest into a corner. */
static const double least_share_drawn = 1e-5;

typedef struct {
    const Functions *functions;
    const FunctionSummary *function; /* NULL stands for the whole */
} DrawnCurve;

/* The counts are known, so beyond them the interval is that of the exponent. */
static Estimate count_at(const void *context, double n) {
    const Functions *functions = ((const DrawnCurve *)context)->functions;
    const FunctionSummary *function = ((const DrawnCurve *)context)->function;
    const double count =
        function ? function_count_at(functions, function, n) : functions_total_at(functions, n);
    const Estimate exponent = function ? function->exponent : UNKNOWN_ESTIMATE;
    const double reach = n / functions->n[functions->size_count - 1];
    return (Estimate){count, count * pow(reach, exponent.low - exponent.value),
                      count * pow(reach, exponent.high - exponent.value)};
}

static void add_curve(Pool *pool, Chart *chart, const Functions *functions, const FunctionSummary *function,
                      Pen pen) {
    const DrawnCurve curve = {functions, function};
    Names drawn = {0};
    for (size_t i = 0; i < functions->count && i < MOST_CURVES; i++)
        names_append(pool, &drawn, phrase_function(pool, functions->items[i].id));
    const char *name = function ? prose_shorten_among(pool, phrase_function(pool, function->id), &drawn,
                                                      WIDEST_NAME_EMS, prose_ems)
                                : TOTAL_SYSTEM;
    const char *exponent = function ? phrase_decimal(pool, function->exponent.value) : NULL;
    Trace counted = {.label = exponent ? pool_format(pool, "%s: exponent %s", name, exponent) : name,
                     .pen = pen};
    const double least = least_share_drawn * functions_total_at(functions, functions->n[0]);
    for (size_t i = 0; i < functions->size_count; i++) {
        const double n = functions->n[i];
        const double count = count_at(&curve, n).value;
        const double upper = function && function->errors ? count + function->errors[i] : NAN;
        if (count >= least)
            trace_add_dot(pool, &counted,
                          (Dot){n, count, upper,
                                pool_format(pool, "%s\n%s = %s\n%s", name, chart->x.title,
                                            phrase_number(pool, n), chart->y.label(count).text)});
    }
    chart_extrapolate(pool, chart, pen.colour, functions->n[functions->size_count - 1], functions->at_n,
                      count_at, &curve);
    chart_add_trace(pool, chart, counted);
}

static void mark_overtaking(Pool *pool, Chart *chart, const Functions *functions) {
    const double n = functions->lead->overtakes_n;
    if (!(n <= fmax(functions->at_n, functions->n[functions->size_count - 1])))
        return;
    const double count = function_count_at(functions, functions->lead, n);
    const char *text = pool_format(pool, "half of all at %s", units_count(n).text);
    Trace ring = {.pen = {INK, STROKE_NONE, MARKER_RING, 2.4}};
    trace_add_dot(pool, &ring, (Dot){n, count, NAN, text});
    chart_add_trace(pool, chart, ring);
    *POOL_APPEND(pool, chart->callouts, chart->callout_count) =
        (Callout){n, count, text, NULL, ring.pen.colour};
}

void charts_add_functions(Pool *pool, Charts *charts, const Run *run, const SweepSummary *sweep,
                          const char *heading) {
    const Functions *functions = &sweep->functions;
    if (functions->count == 0)
        return;
    const Metric *metric = &metrics[sweep->sweep->metric];
    Chart chart = chart_blank(pool_format(pool, "%s: functions in '%s'", heading, sweep->sweep->name));
    chart.x.title = phrase_scale(sweep->sweep);
    chart.y.title = phrase_counted(pool, run, sweep->sweep->metric);
    chart.y.label = metric->label;
    chart.subtitle = metric->meaning;
    chart.at = run->plan.budget.at;
    add_curve(pool, &chart, functions, NULL, (Pen){INK, STROKE_SOLID, MARKER_NONE, 4.5});
    for (size_t i = 0; i < phrase_functions_shown(functions, MOST_CURVES); i++)
        add_curve(pool, &chart, functions, &functions->items[i], chart_pen(i));
    if (functions->lead >= functions->items + MOST_CURVES)
        add_curve(pool, &chart, functions, functions->lead, chart_pen(MOST_CURVES));
    mark_overtaking(pool, &chart, functions);
    phrases_add(pool, &chart.captions, TONE_PLAIN, phrase_functions_headline(pool, run, sweep).text);
    phrases_add(pool, &chart.captions, TONE_WARNING, phrase_axis_caption(pool, sweep->sweep->name, sweep));
    chart_frame(pool, &chart);
    /* A run of counts has no other overview. */
    const bool is_first = charts->count == 0;
    charts_add(pool, charts, chart, is_first ? "overview" : "functions",
               is_first ? NULL : sweep->sweep->name);
}
