#include "report/chart/chart_drift.h"

#include "report/phrases/drift.h"
#include "report/selection.h"
#include "report/text/prose.h"

enum { MOST_SYSTEMS_DRAWN = 6, WIDEST_SYSTEM_EMS = 20 };

/* On linear axes, anything further beyond the data would squeeze the data into a corner. */
static const double furthest_in_view = 8;

/* NaN for a mark that is out of view. */
static double in_view(double mark, double data) {
    return mark <= furthest_in_view * data ? mark : NAN;
}

static void add_course(Pool *pool, Chart *chart, const Course *course, const double *costs, Trace trace) {
    for (size_t i = 0; i < course_length(course); i++) {
        const double tick = drift_tick_of(course, i);
        trace_add_dot(
            pool, &trace,
            (Dot){tick, costs[i], NAN,
                  pool_format(pool, "%s\ntick %.0f\n%s", trace.label, tick, units_time(costs[i]).text)});
    }
    chart_add_trace(pool, chart, trace);
}

static Estimate predict(const void *rise, double tick) {
    return rise_at(rise, tick);
}

static void add_outlook(Pool *pool, Chart *chart, const Run *run, const Drift *drift) {
    const double breaking = in_view(drift->breaking_tick.value, drift->last_tick);
    chart->at = in_view(run->plan.budget.at_tick, drift->last_tick);
    chart_extrapolate(pool, chart, INK, drift->last_tick, fmax(chart->at, breaking), predict, &drift->rise);
    if (!(breaking > 1))
        return;
    Trace ring = {.pen = {INK, STROKE_NONE, MARKER_RING, 2.4}};
    trace_add_dot(pool, &ring, (Dot){.x = breaking, .y = run_budget_s(run)});
    chart_add_trace(pool, chart, ring);
    chart->budget = run_budget_s(run);
    *POOL_APPEND(pool, chart->callouts, chart->callout_count) =
        (Callout){breaking, chart->budget,
                  pool_format(pool, "breaks near tick %s", units_count(breaking).text), NULL, INK};
}

void charts_add_drift(Pool *pool, Charts *charts, const Run *run, const SweepSummary *sweep,
                      const char *heading) {
    const Drift *drift = &sweep->drift;
    if (!drift_has_course(drift) || drift->late_s <= 0)
        return;
    const Ageing *ageing = drift->ageing;
    const Course *course = ageing_course(ageing);
    Chart chart = chart_blank(pool_format(pool, "%s: ticks in '%s'", heading, sweep->sweep->name));
    chart.subtitle = pool_format(
        pool, "At %s, the least of %s at each age: %s", phrase_place(pool, sweep->sweep, drift->point),
        prose_counted(pool, ageing->sample_count, "sample"),
        drift->may_rise && drift->kind != DRIFT_RISING ? "perhaps rising" : drift_kind_names[drift->kind]);
    chart.x.title = "tick";
    chart.y.title = "time per tick";
    chart.x.is_linear = chart.x.is_whole = chart.y.is_linear = true;
    chart.budget = in_view(run_budget_s(run), drift->late_s);
    if (drift->kind == DRIFT_RISING)
        add_outlook(pool, &chart, run, drift);
    add_course(pool, &chart, course, ageing->whole,
               (Trace){TOTAL_SYSTEM, .pen = {INK, STROKE_SOLID, MARKER_NONE, 3.5}});
    const Indices systems = select_systems(pool, sweep, MOST_SYSTEMS_DRAWN);
    for (size_t i = 0; i < systems.count && sweep->system_count > 1; i++) {
        const SystemSummary *system = &sweep->systems[systems.items[i]];
        const char *name =
            prose_shorten_among(pool, system->name, &sweep->sweep->systems, WIDEST_SYSTEM_EMS, prose_ems);
        if (system->index < ageing->system_count)
            add_course(pool, &chart, course, ageing->systems[system->index],
                       (Trace){name, .pen = chart_pen(i)});
    }
    Phrases caveats = {0};
    phrases_add_drift(pool, &caveats, sweep);
    for (size_t i = 0; i < caveats.count; i++)
        phrases_add(pool, &chart.captions, caveats.items[i].tone, phrase_cause(pool, caveats.items[i].text));
    phrases_add(pool, &chart.captions, TONE_WARNING, phrase_axis_caption(pool, sweep->sweep->name, sweep));
    chart_frame(pool, &chart);
    charts_add(pool, charts, chart, "ticks", sweep->sweep->name);
}
