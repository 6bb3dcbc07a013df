/* The pictures of a run and of a comparison. */
#include "report/chart/chart.h"

#include "analyse/compare/slowdown.h"
#include "report/chart/chart_drift.h"
#include "report/phrases/functions.h"
#include "report/phrases/memory.h"
#include "report/selection.h"
#include "report/text/prose.h"

#include <math.h>

enum {
    CURVES_PER_CHART = 12,
    MOST_CHARTED_SWEEPS = 4 * CURVES_PER_CHART,
    MOST_SWEEPS_IN_DETAIL = 3,
    MOST_CAVEATS = 3,
    WIDEST_SYSTEM_EMS = 20
};

typedef struct {
    const Summary *summary;
    const char *heading;
    size_t first; /* the sweeps on this page, as select_sweep numbers them */
    size_t end;
    const Trace *guides;
    size_t guide_count;
} Page;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static Chart time_chart(Pool *pool, const Run *run, const char *title) {
    Chart chart = chart_blank(title);
    chart.y.title = phrase_quantity(run);
    chart.subtitle = pool_format(
        pool, run->results.has_only_means ? "Mean %s" : "Minimum %s, shaded up to the mean", chart.y.title);
    chart.budget = run_budget_s(run);
    chart.at = run->plan.budget.at;
    if (run_is_profiled(run) && run->results.sweep_count > 0) {
        const MetricId metric = run->results.sweeps->metric;
        chart.y.title = phrase_counted(pool, run, metric);
        chart.y.label = metrics[metric].label;
        chart.subtitle = metrics[metric].meaning;
        chart.budget = NAN;
    }
    return chart;
}

/* The x axis takes the sweeps' own name for their scale, if they agree on one. */
static void adopt_sweep(Pool *pool, Chart *chart, const char *name, const SweepSummary *sweep,
                        bool is_first) {
    const char *scale = phrase_scale(sweep->sweep);
    chart->x.title = is_first || text_equal(chart->x.title, scale) ? scale : "n";
    phrases_add(pool, &chart->captions, TONE_WARNING, phrase_axis_caption(pool, name, sweep));
}

static bool has_dots(const Chart *chart) {
    for (size_t i = 0; i < chart->trace_count; i++)
        if (chart->traces[i].dot_count > 0)
            return true;
    return false;
}

static void add_framed(Pool *pool, Charts *charts, Chart chart, const char *stem, const char *detail) {
    if (!has_dots(&chart))
        return;
    chart_frame(pool, &chart);
    charts_add(pool, charts, chart, stem, detail);
}

static void add_part_note(Pool *pool, Chart *chart, size_t shown, size_t count, const char *things) {
    if (shown < count)
        phrases_add(pool, &chart->captions, TONE_NOTE,
                    pool_format(pool, "this shows %zu of %zu %s.", shown, count, things));
}

/* How far the first wrong axis lies from production, as a bar between the two. */
static void add_gap(Pool *pool, Chart *chart, const Page *page) {
    for (size_t i = page->first; i < page->end; i++) {
        const AxisCheck *axis = &select_sweep(page->summary, i)->axis;
        if (axis->status != AXIS_DIFFERS || !(fmax(axis->understates_by, 1 / axis->understates_by) >= 2))
            continue;
        Trace bar = {.pen = {GREY, STROKE_SOLID, MARKER_NONE, 1.6}};
        trace_add_dot(pool, &bar, (Dot){.x = axis->compared_n, .y = axis->here_s});
        trace_add_dot(pool, &bar, (Dot){.x = axis->compared_n, .y = axis->production_s});
        chart_add_trace(pool, chart, bar);
        *POOL_APPEND(pool, chart->callouts, chart->callout_count) =
            (Callout){axis->compared_n, sqrt(axis->here_s * axis->production_s),
                      phrase_times(pool, axis->understates_by), NULL, GREY};
        return;
    }
}

/* A picture travels without its report, so it says what may have moved its numbers. */
static void add_caveats(Pool *pool, Chart *chart, const Page *page) {
    const Run *run = page->summary->run;
    size_t count = 0;
    for (size_t i = page->first; i < page->end; i++) {
        const SweepSummary *sweep = select_sweep(page->summary, i);
        if (metrics[sweep->sweep->metric].is_profiled)
            continue;
        const Phrases caveats = phrase_caveats(pool, run, sweep);
        for (size_t j = 0; j < caveats.count; j++)
            if (caveats.items[j].tone == TONE_WARNING && count++ < MOST_CAVEATS)
                phrases_add(pool, &chart->captions, TONE_PLAIN,
                            pool_format(pool, "%s: %s", chart_sweep_name(pool, run, sweep),
                                        phrase_cause(pool, caveats.items[j].text)));
    }
    add_part_note(pool, chart, MOST_CAVEATS, count, "caveats; the report has them all");
}

static const char *value_tip(Pool *pool, const char *name, const SweepSummary *sweep, size_t point,
                             Label value) {
    return pool_format(pool, "%s\n%s\n%s", name, phrase_place(pool, sweep->sweep, sweep->points[point].point),
                       value.text);
}

/* The ceiling goes by the mean tick, so the worst is drawn where it would drop a frame before that. */
static void add_worst_ticks(Pool *pool, Chart *chart, const SweepSummary *sweep, const char *name, Pen pen) {
    if (sweep->dropped_frame.n == 0)
        return;
    Trace trace = {.label = pool_format(pool, "%s: the worst tick", name),
                   .pen = {pen.colour, pen.stroke, MARKER_NONE, 1}};
    const Indices shown = select_points(pool, sweep, MOST_DOTS);
    for (size_t i = 0; i < shown.count; i++) {
        const Point *point = sweep->points[shown.items[i]].point;
        trace_add_dot(
            pool, &trace,
            (Dot){point->n, point->worst_tick_s, NAN,
                  value_tip(pool, trace.label, sweep, shown.items[i], units_time(point->worst_tick_s))});
    }
    chart_add_trace(pool, chart, trace);
}

static void add_guides(Pool *pool, Chart *chart, const Page *page) {
    for (size_t i = 0; i < page->guide_count; i++) {
        Trace guide = page->guides[i];
        guide.pen = chart_pen(page->end + i);
        guide.pen.marker = MARKER_NONE;
        chart_add_trace(pool, chart, guide);
    }
}

/* Under gate --against, the other commit's curve. */
static void add_baseline(Pool *pool, Chart *chart, const Gate *gate, const Sweep *sweep) {
    const Comparison *comparison = slowdown_of_gate(gate);
    Trace trace = {.pen = {GREY, STROKE_SOLID, MARKER_DIAMOND, 1.4}};
    const char *name = comparison && comparison->labels[SIDE_A] ? comparison->labels[SIDE_A] : "the baseline";
    for (size_t i = 0; comparison && i < sweep->point_count; i++) {
        const PointComparison *point = compare_find(comparison, &sweep->points[i]);
        if (point)
            trace_add_dot(pool, &trace,
                          (Dot){point->a->point->n, point->total.a, NAN,
                                pool_format(pool, "%s\n%s", name, units_time(point->total.a).text)});
    }
    if (trace.dot_count == 0)
        return;
    chart_add_trace(pool, chart, trace);
    chart_explain(pool, chart, pool_format(pool, "at %s", name), trace.pen);
}

static void add_overview(Pool *pool, Charts *charts, const Page *page) {
    const Run *run = page->summary->run;
    Chart chart = time_chart(pool, run, page->heading);
    size_t zeros = 0;
    size_t failures = 0;
    if (page->end - page->first <= MOST_SWEEPS_IN_DETAIL)
        add_gap(pool, &chart, page);
    for (size_t i = page->first; i < page->end; i++) {
        const SweepSummary *sweep = select_sweep(page->summary, i);
        if (metrics[sweep->sweep->metric].is_profiled)
            continue;
        const char *name = chart_sweep_name(pool, run, sweep);
        add_baseline(pool, &chart, page->summary->gate, sweep->sweep);
        chart_add_sweep(pool, &chart, run, sweep, name, chart_sweep_pen(sweep, i));
        if (page->end - page->first <= MOST_SWEEPS_IN_DETAIL)
            add_worst_ticks(pool, &chart, sweep, name, chart_sweep_pen(sweep, i));
        adopt_sweep(pool, &chart, sweep->sweep->name, sweep, i == page->first);
        for (size_t j = 0; j < sweep->point_count; j++) {
            if (sweep->points[j].min == 0)
                axis_include(&chart.x, sweep->points[j].point->n);
            zeros += sweep->points[j].min == 0;
            failures += sweep->points[j].point->failed_count > 0 && isnan(sweep->points[j].min);
        }
    }
    if (!has_dots(&chart) && zeros == 0)
        return;
    add_guides(pool, &chart, page);
    add_caveats(pool, &chart, page);
    if (zeros > 0)
        phrases_add(pool, &chart.captions, TONE_NOTE,
                    pool_format(pool, "not drawn: %s with a time of 0, which a logarithmic axis cannot show.",
                                prose_counted(pool, zeros, "point")));
    if (failures > 0)
        phrases_add(pool, &chart.captions, TONE_NOTE,
                    pool_format(pool, "not drawn: %s that failed.", prose_counted(pool, failures, "point")));
    if (!run->results.is_complete)
        phrases_add(pool, &chart.captions, TONE_NOTE, "this run is incomplete.");
    add_part_note(pool, &chart, page->end - page->first, select_sweep_count(page->summary), "sweeps");
    chart_frame(pool, &chart);
    charts_add(pool, charts, chart, "overview", NULL);
}

static const char *with_exponent(Pool *pool, const char *name, const Fit *fit) {
    const char *exponent = phrase_exponent_briefly(pool, fit);
    return exponent ? pool_format(pool, "%s: exponent %s", name, exponent) : name;
}

static void add_memory(Pool *pool, Charts *charts, const Page *page) {
    const Run *run = page->summary->run;
    const Metric *metric = &metrics[METRIC_MEMORY];
    Chart chart = chart_blank(pool_format(pool, "%s: %s", page->heading, metric->name));
    chart.subtitle = metric->meaning;
    chart.y.title = metric->title;
    chart.y.label = metric->label;
    chart.budget = run->plan.budget.limits[METRIC_MEMORY];
    chart.at = run->plan.budget.at;
    for (size_t i = page->first; i < page->end; i++) {
        const SweepSummary *sweep = select_sweep(page->summary, i);
        if (!sweep->memory)
            continue;
        chart_add_sweep(pool, &chart, run, sweep->memory, chart_sweep_name(pool, run, sweep),
                        chart_sweep_pen(sweep, i));
        adopt_sweep(pool, &chart, sweep->sweep->name, sweep, i == page->first);
        phrases_add(pool, &chart.captions, TONE_WARNING, phrase_no_room(pool, sweep));
        if (sweep->outgrows_machine)
            phrases_add(pool, &chart.captions, TONE_WARNING,
                        pool_format(pool, "'%s' outgrows this machine's %s.", sweep->sweep->name,
                                    units_bytes(run->provenance.machine.memory_bytes).text));
    }
    add_framed(pool, charts, chart, metric->name, NULL);
}

static Trace system_trace(Pool *pool, const SweepSummary *sweep, size_t index, Pen pen) {
    const SystemSummary *system = &sweep->systems[index];
    const char *name = pool_format(
        pool, "%s%s",
        prose_shorten_among(pool, system->name, &sweep->sweep->systems, WIDEST_SYSTEM_EMS, prose_ems),
        system == sweep->binding_system ? " (binding)" : "");
    Trace trace = {.label = with_exponent(pool, name, &system->fit), .pen = pen};
    const Indices shown = select_points(pool, sweep, MOST_DOTS);
    for (size_t i = 0; i < shown.count; i++) {
        const size_t point = shown.items[i];
        trace_add_dot(pool, &trace,
                      (Dot){sweep->points[point].point->n, system->min[point], system->mean[point],
                            value_tip(pool, name, sweep, point, units_time(system->min[point]))});
    }
    return trace;
}

static void add_systems(Pool *pool, Charts *charts, const Page *page, const SweepSummary *sweep) {
    const Run *run = page->summary->run;
    const Indices systems = select_systems(pool, sweep, CURVES_PER_CHART);
    if (systems.count == 0 || !chart_shows_systems(sweep->sweep))
        return;
    /* If all are drawn, each keeps its pen from one sweep's picture to the next. */
    const bool has_all = systems.count == sweep->system_count;
    Chart chart =
        time_chart(pool, run, pool_format(pool, "%s: systems in '%s'", page->heading, sweep->sweep->name));
    /* Broad, so that it still shows under a system that is nearly the whole. */
    chart_add_sweep(pool, &chart, run, sweep, TOTAL_SYSTEM, (Pen){INK, STROKE_SOLID, MARKER_NONE, 4.5});
    for (size_t i = 0; i < systems.count; i++)
        chart_add_trace(
            pool, &chart,
            system_trace(pool, sweep, systems.items[i], chart_pen(has_all ? systems.items[i] : i)));
    adopt_sweep(pool, &chart, sweep->sweep->name, sweep, true);
    add_part_note(pool, &chart, systems.count, sweep->system_count, "systems, the costliest");
    add_framed(pool, charts, chart, "systems", sweep->sweep->name);
}

static void add_pages(Pool *pool, Charts *charts, Page all, void (*add)(Pool *, Charts *, const Page *)) {
    /* The reference joins the last page, and does not start one of its own. */
    for (Page page = all; page.first < smaller(all.end, all.summary->sweep_count); page.first = page.end) {
        page.end = page.first + CURVES_PER_CHART;
        page.end = page.end >= all.summary->sweep_count ? select_sweep_count(all.summary) : page.end;
        add(pool, charts, &page);
    }
}

Charts charts_of_run(Pool *pool, const Summary *summary, const char *heading) {
    const Page all = {.summary = summary,
                      .heading = heading ? heading : phrase_title(summary->run),
                      .end = smaller(select_sweep_count(summary), MOST_CHARTED_SWEEPS)};
    Charts charts = {0};
    if (summary->knobs) {
        charts_add_knobs(pool, &charts, summary, all.heading);
        return charts;
    }
    add_pages(pool, &charts, all, add_overview);
    charts_add_studies(pool, &charts, summary, all.heading);
    for (size_t i = 0; i < summary->grid_count; i++)
        charts_add_grid(pool, &charts, summary, &summary->grids[i], all.heading);
    for (size_t i = 0; i < all.end; i++) {
        add_systems(pool, &charts, &all, select_sweep(summary, i));
        charts_add_drift(pool, &charts, summary->run, select_sweep(summary, i), all.heading);
        charts_add_functions(pool, &charts, summary->run, select_sweep(summary, i), all.heading);
    }
    add_pages(pool, &charts, all, add_memory);
    return charts;
}

Charts charts_of_lesson(Pool *pool, const Summary *summary, const char *heading, const Trace *guides,
                        size_t guide_count) {
    const Page page = {summary, heading, 0, summary->sweep_count, guides, guide_count};
    Charts charts = {0};
    add_overview(pool, &charts, &page);
    for (size_t i = 0; i < page.end; i++) {
        add_systems(pool, &charts, &page, &summary->sweeps[i]);
        charts_add_functions(pool, &charts, summary->run, &summary->sweeps[i], heading);
    }
    return charts;
}

static void add_side(Pool *pool, Chart *chart, const Comparison *comparison, size_t index, size_t side) {
    const SweepComparison *pair = &comparison->sweeps[index];
    const SweepSummary *sweep = side == 0 ? pair->a : pair->b;
    /* A single pair has two colours; several have one each, and A is the thinner. */
    Pen pen = chart_sweep_pen(sweep, comparison->sweep_count == 1 ? side : index);
    if (comparison->sweep_count > 1) {
        pen.marker = side == 0 ? chart_pen(index + 1).marker : pen.marker;
        pen.weight = side == 0 ? 1.4 : 2.8;
    }

    const Run *run = side == 0 ? comparison->a->run : comparison->b->run;
    chart_add_sweep(pool, chart, run, sweep,
                    pool_format(pool, "%s: %s", phrase_side(side), chart_sweep_name(pool, run, sweep)), pen);
    chart->x.title = phrase_scale(sweep->sweep);
}

Charts charts_of_comparison(Pool *pool, const Comparison *comparison, const char *heading) {
    const char *sides =
        pool_format(pool, "A: %s; B: %s", phrase_side_label(comparison, 0), phrase_side_label(comparison, 1));
    Chart chart = time_chart(pool, comparison->a->run, heading ? heading : sides);
    const size_t shown = smaller(comparison->sweep_count, CURVES_PER_CHART);
    for (size_t i = 0; i < 2 * shown; i++)
        add_side(pool, &chart, comparison, i / 2, i % 2);
    phrases_add(pool, &chart.captions, TONE_PLAIN, phrase_comparison_headline(pool, comparison).text);
    const Phrases caveats = phrase_comparison_captions(pool, comparison);
    for (size_t i = 0; i < caveats.count; i++)
        phrases_add(pool, &chart.captions, TONE_WARNING, caveats.items[i].text);
    add_part_note(pool, &chart, shown, comparison->sweep_count, "pairs of sweeps");
    Charts charts = {0};
    add_framed(pool, &charts, chart, "compare", NULL);
    return charts;
}
