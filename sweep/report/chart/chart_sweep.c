/* One sweep's marks on a chart. */
#include "report/chart/chart.h"

#include "report/phrases/seeds.h"
#include "report/selection.h"

#include <math.h>

/* A ceiling further than this beyond the data would squeeze the data into a corner. */
#define FURTHEST_CEILING 30

static const char *point_tip(Pool *pool, const SweepSummary *sweep, const char *name,
                             const PointSummary *point) {
    Names parts = {0};
    const char *minimum = phrase_minimum(pool, point);
    names_append(pool, &parts,
                 minimum ? pool_format(pool, "%s %s",
                                       sweep->sweep->metric == METRIC_MEMORY ? "peak"
                                       : point->point->seed_count > 1 ? phrase_cost_basis(pool, point->point)
                                                                      : "min",
                                       minimum)
                         : NULL);
    if (!isnan(point->mean))
        names_append(pool, &parts,
                     pool_format(pool, "mean %s", phrase_amount(pool, sweep->sweep->metric, point->mean)));
    names_append(pool, &parts, verdict_names[point->verdict]);
    return pool_format(pool, "%s\n%s\n%s", name, phrase_place(pool, sweep->sweep, point->point),
                       names_join(pool, &parts, ", "));
}

static const char *ceiling_word(const SweepSummary *sweep) {
    if (sweep->axis.status == AXIS_DIFFERS)
        return "apparent ceiling";
    return sweep->memory_binds ? "ceiling by time" : "ceiling";
}

static const char *legend_label(Pool *pool, const SweepSummary *sweep, const char *name) {
    Names parts = {0};
    names_append(pool, &parts, phrase_over_seeds(pool, sweep->sweep));
    const char *exponent = phrase_exponent_briefly(pool, &sweep->fit);
    const Phrase ceiling = phrase_ceiling_briefly(pool, sweep);
    if (exponent)
        names_append(pool, &parts, pool_format(pool, "exponent %s", exponent));
    if (ceiling.text && sweep->sweep->kind != SWEEP_GATE)
        names_append(pool, &parts, pool_format(pool, "%s %s", ceiling_word(sweep), ceiling.text));
    return parts.count > 0 ? pool_format(pool, "%s: %s", name, names_join(pool, &parts, ", ")) : name;
}

static bool has_crossing_in_view(const SweepSummary *sweep, double budget_s) {
    const double n = sweep->ceiling.n.value;
    if (!chart_can_show(n) || !chart_can_show(budget_s))
        return false;
    return sweep->ceiling.place == CEILING_IN_RANGE || (sweep->ceiling.place == CEILING_ABOVE_RANGE &&
                                                        n <= FURTHEST_CEILING * sweep->ceiling.last_within_n);
}

static Estimate predict(const void *fit, double n) {
    return fit_predict(fit, n);
}

static void add_crossing(Pool *pool, Chart *chart, const Run *run, const SweepSummary *sweep,
                         const char *name, Pen pen) {
    const Dot crossing = {
        .x = sweep->ceiling.n.value,
        .y = run_limit_of(run, sweep->sweep),
        .tip = pool_format(pool, "%s\nceiling %s", name, phrase_ceiling(pool, run, sweep).text)};
    Trace ring = {.pen = {pen.colour, STROKE_NONE, MARKER_RING, 2.4}};
    trace_add_dot(pool, &ring, crossing);
    chart_add_trace(pool, chart, ring);
    const Label size = units_count(phrase_ceiling_n(sweep).value);
    const char *text = pool_format(pool, "%s %s", ceiling_word(sweep), size.text);
    *POOL_APPEND(pool, chart->callouts, chart->callout_count) = (Callout){
        crossing.x, crossing.y, text,
        pool_format(pool, "%s%s", size.text, sweep->axis.status == AXIS_DIFFERS ? " (!)" : ""), pen.colour};
}

enum { MOST_SEEDS_DRAWN = 32 };

/* Each seed as a speck, and whichever of the worst and the mean the curve does not go by. */
static void add_seeds(Pool *pool, Chart *chart, const SweepSummary *sweep, Indices shown, Colour colour) {
    const bool by_mean = sweep->sweep->seeds.by_mean;
    Trace specks = {.pen = {colour, STROKE_NONE, MARKER_DIAMOND, 0.6}};
    Trace other = {.pen = {colour, STROKE_DASHED, MARKER_NONE, 1.2}};
    for (size_t i = 0; i < shown.count; i++) {
        const Point *point = sweep->points[shown.items[i]].point;
        if (isnan(sweep->points[shown.items[i]].min))
            continue;
        for (size_t j = 0; j < point->seed_count && j < MOST_SEEDS_DRAWN; j++)
            trace_add_dot(pool, &specks,
                          (Dot){point->n, point_cost(&point->by_seed[j], THE_WHOLE).value, NAN, NULL});
        const Cost cost = by_mean ? point_cost(point_worst_seed(point, THE_WHOLE), THE_WHOLE)
                                  : point_mean_of_seeds(point, THE_WHOLE);
        trace_add_dot(pool, &other, (Dot){point->n, cost.value, NAN, NULL});
    }
    chart_add_trace(pool, chart, specks);
    chart_add_trace(pool, chart, other);
    chart_explain(pool, chart, by_mean ? "the worst seed" : "the seeds' mean", other.pen);
    chart_explain(pool, chart, "each seed", specks.pen);
}

void chart_add_sweep(Pool *pool, Chart *chart, const Run *run, const SweepSummary *sweep, const char *name,
                     Pen pen) {
    Trace curve = {.label = legend_label(pool, sweep, name), .pen = pen};
    Trace bounds = {.pen = {pen.colour, STROKE_NONE, MARKER_BOUND, 2}};
    const Indices shown = select_points(pool, sweep, MOST_DOTS);
    for (size_t i = 0; i < shown.count; i++) {
        const PointSummary *point = &sweep->points[shown.items[i]];
        const char *tip = point_tip(pool, sweep, name, point);
        trace_add_dot(pool, &curve, (Dot){point->point->n, point->min, point->mean, tip});
        trace_add_dot(pool, &bounds, (Dot){point->point->n, phrase_lower_bound_s(point), NAN, tip});
    }
    const bool has_crossing = has_crossing_in_view(sweep, run_limit_of(run, sweep->sweep));
    /* Nothing is predicted past a size that failed. */
    const double at = isnan(sweep->at.cost.value) ? NAN : chart->at;
    if (sweep->fit.quality != FIT_TOO_FEW_POINTS)
        chart_extrapolate(pool, chart, pen.colour, sweep->fit.high_n,
                          fmax(at, has_crossing ? sweep->ceiling.n.value : NAN), predict, &sweep->fit);
    if (phrase_over_seeds(pool, sweep->sweep))
        add_seeds(pool, chart, sweep, shown, pen.colour);
    chart_add_trace(pool, chart, curve);
    chart_add_trace(pool, chart, bounds);
    if (bounds.dot_count > 0)
        chart_explain(pool, chart, "stopped unfinished: a lower bound", bounds.pen);
    if (has_crossing)
        add_crossing(pool, chart, run, sweep, name, pen);
}
