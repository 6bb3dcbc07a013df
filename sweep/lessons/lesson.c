#include "lessons/lesson.h"

static const SweepSummary *fitted_sweep(const Summary *summary, const char *name) {
    for (const SweepSummary *sweep = summary->sweeps; sweep < summary->sweeps + summary->sweep_count; sweep++)
        if (text_equal(sweep->sweep->name, name) && sweep->fit.quality != FIT_TOO_FEW_POINTS)
            return sweep;
    return NULL;
}

Finding lesson_find(Pool *pool, const Lesson *lesson, const Summary *summary) {
    const Subject subject = {summary->run, fitted_sweep(summary, lesson->sweeps[0]),
                             fitted_sweep(summary, lesson->sweeps[1])};
    Finding finding = {.evidence = "Too few points were measured to say anything.", .table = {.pool = pool}};
    if (subject.first && (subject.second || !lesson->sweeps[1]))
        lesson->find(pool, &subject, &finding);
    finding.shows_effect &= summary->failed_points == 0;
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
