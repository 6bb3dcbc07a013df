#include "lessons/lesson.h"

#include "report/phrases/functions.h"

static const SweepSummary *fitted_sweep(const Summary *summary, const char *name) {
    FOR_EACH (const SweepSummary, sweep, summary->sweeps, summary->sweep_count)
        if (text_equal(sweep->sweep->name, name) && sweep->fit.quality != FIT_TOO_FEW_POINTS)
            return sweep;
    return NULL;
}

/* The sweep's minima, with no exponent, prediction or warning. */
static Trace bare_curve(Pool *pool, const SweepSummary *sweep) {
    Trace curve = {.label = sweep->sweep->name, .pen = chart_pen(0)};
    FOR_EACH (const PointSummary, point, sweep->points, sweep->point_count)
        trace_add_dot(pool, &curve, (Dot){.x = point->point->n, .y = point->min});
    return curve;
}

static Chart bare_picture(Pool *pool, const Run *run, const SweepSummary *sweep) {
    Chart chart = chart_blank(NULL);
    if (!sweep)
        return chart;
    const MetricId metric = sweep->sweep->metric;
    const bool is_counted = metrics[metric].is_profiled;
    chart.x.title = phrase_scale(sweep->sweep);
    chart.y.title = is_counted ? phrase_counted(pool, run, metric) : phrase_quantity(run);
    chart.y.label = metrics[metric].label;
    chart.budget = is_counted ? NAN : run_budget_s(run);
    chart.at = run->plan.budget.at;
    chart_add_trace(pool, &chart, bare_curve(pool, sweep));
    return chart;
}

Finding lesson_find(Pool *pool, const Lesson *lesson, const Summary *summary) {
    const Subject subject = {lesson->title, summary, summary->run, fitted_sweep(summary, lesson->sweeps[0]),
                             fitted_sweep(summary, lesson->sweeps[1])};
    Finding finding = {.evidence = "Too few points were measured to say anything.",
                       .table = {.pool = pool},
                       .picture = bare_picture(pool, summary->run, subject.first)};
    if ((subject.first || !lesson->sweeps[0]) && (subject.second || !lesson->sweeps[1]))
        lesson->find(pool, &subject, &finding);
    finding.shows_effect &= summary->failed_points == 0;
    finding.picture.name = "question";
    finding.picture.title = "What we have seen so far";
    finding.picture.subtitle = "Half of a result, shown to ask a question. Do not quote it.";
    chart_frame(pool, &finding.picture);
    if (finding.answers.count == 0)
        finding.answers = charts_of_lesson(pool, summary, lesson->title, finding.guides,
                                           finding.guides_are_in_pictures ? 0 : finding.guide_count);
    return finding;
}

Phrase lesson_conclusion(Pool *pool, const Lesson *lesson, const Finding *finding) {
    if (finding->shows_effect)
        return (Phrase){lesson->moral, TONE_PLAIN};
    return (Phrase){pool_format(pool, "This run did not show the effect: %s.", lesson->expected),
                    TONE_WARNING};
}

const PointSummary *lesson_top_point(const SweepSummary *sweep) {
    const PointSummary *point = &sweep->points[sweep->point_count - 1];
    while (!(point->min > 0))
        point--;
    return point;
}

const PointSummary *lesson_point_at(const SweepSummary *sweep, double n) {
    for (size_t i = 0; i < sweep->point_count; i++)
        if (sweep->points[i].point->n == n && sweep->points[i].min > 0)
            return &sweep->points[i];
    return NULL;
}

const char *lesson_times_more(Pool *pool, double ratio) {
    return pool_format(pool, "%s %s", phrase_times(pool, ratio), ratio < 1 ? "less" : "more");
}

Trace *lesson_add_guide(Pool *pool, Finding *finding, const char *label) {
    Trace *guide = POOL_APPEND(pool, finding->guides, finding->guide_count);
    guide->label = label;
    return guide;
}

void lesson_put_sweep_row(Pool *pool, const Run *run, const SweepSummary *sweep, Table *table) {
    table_begin_row(table);
    table_put_text(table, "sweep", sweep->sweep->name);
    table_put_phrase(table, "axis", phrase_axis_briefly(sweep));
    table_put_text(table, "exponent", phrase_exponent_briefly(pool, &sweep->fit));
    table_put_phrase(table, pool_format(pool, "at %s", units_count(run->plan.budget.at).text),
                     phrase_prediction_briefly(pool, sweep));
    table_put_phrase(table, "ceiling", phrase_ceiling_briefly(pool, sweep));
}

void lesson_show_guide(Pool *pool, Finding *finding, const Trace *guide) {
    Trace trace = *guide;
    trace.pen = (Pen){chart_pen(1).colour, STROKE_DOTTED, MARKER_NONE, chart_pen(1).weight};
    chart_add_trace(pool, &finding->picture, trace);
}
