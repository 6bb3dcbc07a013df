/* The pictures of a study, each against the ideal. */
#include "report/chart/chart.h"

#include "report/phrases/study.h"
#include "report/selection.h"
#include "report/text/prose.h"

#include <math.h>

enum {
    MOST_TICKS = 12,
    MOST_LABELS = 5,
    MOST_STUDIES = 12,
    MOST_CURVES = 6,
    LAW_STEPS = 32,
    WIDEST_NAME_EMS = 20
};

/* A system with less of the time is not worth a curve. */
static const double least_share_drawn = 0.01;

static const Pen ideal_pen = {GREY, STROKE_DASHED, MARKER_NONE, 1.6};

typedef struct {
    Pool *pool;
    const Run *run;
    const Study *study;
    const char *heading;
} StudyPage;

/* What a picture shows of a time. */
typedef double Reading(const Study *study, double seconds);

static double as_time(const Study *study, double seconds) {
    (void)study;
    return seconds;
}

/* The speed-up, or in a weak study the efficiency. */
static double as_gain(const Study *study, double seconds) {
    return study->base->summary->min / seconds;
}

static Label percent_tick(double share) {
    Label label;
    snprintf(label.text, sizeof label.text, "%.3g%%", 100 * share);
    return label;
}

static Chart blank(const StudyPage *page, const char *aspect, const char *title) {
    Chart chart = chart_blank(pool_format(page->pool, "%s: %s%s", page->heading,
                                          phrase_study_title(page->pool, page->study), aspect));
    chart.x.title = phrase_scale(page->study->sweep->sweep);
    chart.x.label = units_count;
    chart.y.title = title;
    return chart;
}

static Chart blank_for_gain(const StudyPage *page, const char *aspect) {
    const bool is_weak = page->study->is_weak;
    Chart chart = blank(page, aspect, is_weak ? "efficiency" : "speed-up");
    chart.y.label = is_weak ? percent_tick : units_count;
    chart.y.is_linear = is_weak;
    chart.y.low = is_weak ? 0 : NAN;
    return chart;
}

static void add_ideal(const StudyPage *page, Chart *chart, Reading *reading) {
    const Study *study = page->study;
    const StudyPoint *ends[] = {study->points, &study->points[study->point_count - 1]};
    Trace ideal = {.label = "ideal", .pen = ideal_pen};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        trace_add_dot(
            page->pool, &ideal,
            (Dot){.x = ends[i]->workers,
                  .y = reading(study, study->base->summary->min / (study->is_weak ? 1 : ends[i]->ideal))});
    chart_add_trace(page->pool, chart, ideal);
}

static void add_law(const StudyPage *page, Chart *chart, Reading *reading) {
    const Study *study = page->study;
    if (isnan(study->predicted_s) || study->is_superlinear)
        return;
    Trace law = {.label = pool_format(page->pool, "fitted: %s serial%s",
                                      phrase_percent(page->pool, study->law.serial.value),
                                      study->law.overhead == OVERHEAD_NONE ? "" : ", and an overhead"),
                 .pen = {chart_pen(1).colour, STROKE_DOTTED, MARKER_NONE, 2}};
    for (int step = 0; step <= LAW_STEPS; step++) {
        const double workers = study->base->workers * pow(study->top->ideal, (double)step / LAW_STEPS);
        trace_add_dot(page->pool, &law,
                      (Dot){.x = workers, .y = reading(study, law_seconds(&study->law, workers))});
    }
    chart_add_trace(page->pool, chart, law);
}

static void add_measured(const StudyPage *page, Chart *chart, Reading *reading) {
    Pool *pool = page->pool;
    const Study *study = page->study;
    Trace measured = {.label = "measured", .pen = chart_pen(0)};
    Trace crowded = {.label = "more workers than CPUs", .pen = {BUDGET_RED, STROKE_NONE, MARKER_RING, 2}};
    const Indices shown = select_evenly(pool, study->point_count, MOST_DOTS);
    for (size_t i = 0; i < shown.count; i++) {
        const StudyPoint *point = &study->points[shown.items[i]];
        if (isnan(point->speedup))
            continue;
        const char *efficiency = phrase_percent(pool, point->efficiency.value);
        const Dot dot = {point->workers, reading(study, point->summary->min),
                         reading == as_time ? point->summary->mean : NAN,
                         pool_format(pool, "%s\n%s\nspeed-up %s, efficiency %s",
                                     phrase_workers(pool, study, point->workers),
                                     units_time(point->summary->min).text,
                                     phrase_speedup(pool, point->speedup), efficiency)};
        trace_add_dot(pool, &measured, dot);
        if (point->is_oversubscribed)
            trace_add_dot(pool, &crowded, dot);
        if (point != study->base && i + MOST_LABELS >= shown.count && shown.count <= MOST_TICKS)
            *POOL_APPEND(pool, chart->callouts, chart->callout_count) =
                (Callout){dot.x, dot.y, reading == as_time ? phrase_time(pool, dot.y) : efficiency, NULL,
                          measured.pen.colour};
    }
    chart_add_trace(pool, chart, measured);
    if (crowded.dot_count > 0)
        chart_add_trace(pool, chart, crowded);
}

/* The counts themselves, as far as their labels have room. */
static void tick_counts(Pool *pool, ChartAxis *axis, const Study *study, double unit) {
    axis->ticks = NULL;
    axis->tick_count = 0;
    double last = -1;
    FOR_EACH (const StudyPoint, point, study->points, study->point_count) {
        const double tick = point->workers / unit;
        if (axis_fraction(axis, tick) - last < 0.6 / MOST_TICKS)
            continue;
        last = axis_fraction(axis, tick);
        *POOL_APPEND(pool, axis->ticks, axis->tick_count) = tick;
    }
}

static void finish(const StudyPage *page, Charts *charts, Chart chart, const char *stem) {
    Pool *pool = page->pool;
    const Study *study = page->study;
    const Phrase axis = phrase_study_axis(pool, page->run, study);
    Phrases caveats = phrase_study_caveats(pool, study);
    phrases_add(pool, &caveats, axis.tone, axis.text);
    for (size_t i = 0; i < caveats.count; i++)
        if (caveats.items[i].tone == TONE_WARNING)
            phrases_add(pool, &chart.captions, TONE_WARNING, phrase_cause(pool, caveats.items[i].text));
    if (!page->run->results.is_complete)
        phrases_add(pool, &chart.captions, TONE_NOTE, "this run is incomplete.");
    chart_frame(pool, &chart);
    tick_counts(pool, &chart.x, study, 1);
    if (chart.y.label == units_count && study->point_count > 2)
        tick_counts(pool, &chart.y, study, study->base->workers);
    charts_add(pool, charts, chart, stem, study->sweep->sweep->name);
}

static void add_gain(const StudyPage *page, Charts *charts) {
    Pool *pool = page->pool;
    const Study *study = page->study;
    const char *cpu = page->run->provenance.machine.cpu_model;
    Chart chart = blank_for_gain(page, "");
    chart.subtitle = pool_format(pool, "Against %s with %s%s%s%s", units_time(study->base->summary->min).text,
                                 phrase_workers(pool, study, study->base->workers), cpu ? ", on " : "",
                                 cpu ? cpu : "", study->is_weak ? "" : "; each label is an efficiency");
    add_ideal(page, &chart, as_gain);
    add_law(page, &chart, as_gain);
    add_measured(page, &chart, as_gain);
    phrases_add(pool, &chart.captions, TONE_PLAIN, phrase_study_headline(pool, page->run, study).text);
    finish(page, charts, chart, "scaling");
}

static void add_times(const StudyPage *page, Charts *charts) {
    Chart chart = blank(page, ", in time", phrase_quantity(page->run));
    chart.subtitle = page->run->results.has_only_means ? "Mean time" : "Minimum time, shaded up to the mean";
    chart.budget = run_budget_s(page->run);
    add_ideal(page, &chart, as_time);
    add_law(page, &chart, as_time);
    add_measured(page, &chart, as_time);
    phrases_add(page->pool, &chart.captions, TONE_PLAIN, phrase_study_law(page->pool, page->study));
    finish(page, charts, chart, "times");
}

static void add_systems(const StudyPage *page, Charts *charts) {
    Pool *pool = page->pool;
    const Study *study = page->study;
    Chart chart = blank_for_gain(page, ", by system");
    chart.subtitle = pool_format(pool, "Each system's own, with its share of the time with %s",
                                 phrase_workers(pool, study, study->top->workers));
    add_ideal(page, &chart, as_gain);
    const Indices shown = select_evenly(pool, study->point_count, MOST_DOTS);
    for (size_t i = 0, drawn = 0; i < study->system_count && drawn < MOST_CURVES; i++) {
        const StudySystem *system = &study->systems[i];
        if (!(system->share >= least_share_drawn))
            continue;
        Trace trace = {.label =
                           pool_format(pool, "%s: %s",
                                       prose_shorten_among(pool, system->name, &study->sweep->sweep->systems,
                                                           WIDEST_NAME_EMS, prose_ems),
                                       phrase_percent(pool, system->share)),
                       .pen = chart_pen(drawn++)};
        for (size_t j = 0; j < shown.count; j++) {
            const StudyPoint *point = &study->points[shown.items[j]];
            const double gain = system->speedups[shown.items[j]] / (study->is_weak ? point->ideal : 1);
            trace_add_dot(
                pool, &trace,
                (Dot){point->workers, gain, NAN,
                      pool_format(pool, "%s\n%s\n%s", system->name,
                                  phrase_workers(pool, study, point->workers), chart.y.label(gain).text)});
        }
        chart_add_trace(pool, &chart, trace);
    }
    finish(page, charts, chart, "systems");
}

void charts_add_studies(Pool *pool, Charts *charts, const Summary *summary, const char *heading) {
    for (size_t i = 0; i < summary->study_count && i < MOST_STUDIES; i++) {
        const Study *study = &summary->studies[i];
        const StudyPage page = {pool, summary->run, study, heading};
        if (!study->base)
            continue;
        add_gain(&page, charts);
        add_times(&page, charts);
        if (chart_shows_systems(study->sweep->sweep))
            add_systems(&page, charts);
    }
}
