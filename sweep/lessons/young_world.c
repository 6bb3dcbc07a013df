/* The lesson young-world: the first ticks of a run are not what it goes on to cost. */
#include "lessons/lesson.h"

#include "analyse/thresholds.h"
#include "report/chart/chart_drift.h"

static void find_rise(Pool *pool, const Subject *subject, Finding *finding) {
    const SweepSummary *young = subject->first, *old = subject->second;
    const Drift *drift = &old->drift;
    const PointSummary *early = drift->point ? lesson_point_at(young, drift->point->n) : NULL;
    if (!early || !young->drift.point)
        return;
    const double late_s = lesson_top_point(old)->min;
    const char *place = phrase_place(pool, old->sweep, drift->point);
    finding->clue = pool_format(pool, "At %s, over its first %s ticks, a tick takes %s.", place,
                                phrase_number(pool, young->drift.last_tick), phrase_time(pool, early->min));
    finding->evidence =
        pool_format(pool, "At %s, by tick %s, a tick takes %s, which is %s than at first.%s", place,
                    phrase_number(pool, drift->last_tick), phrase_time(pool, late_s),
                    lesson_times_more(pool, late_s / early->min),
                    drift->system ? pool_format(pool, " Most of the rise is in %s.", drift->system) : "");
    finding->shows_effect = drift->kind == DRIFT_RISING && late_s >= FAR_MORE * early->min;
    lesson_put_sweep_row(pool, subject->run, young, &finding->table);
    lesson_put_sweep_row(pool, subject->run, old, &finding->table);
    charts_add_drift(pool, &finding->answers, subject->run, old, subject->title);
}

const Lesson lesson_young_world = {
    .name = "young-world",
    .title = "Timing the first ticks",
    .story = "This ecosystem starts as a small colony in a world full of food. To save time, the sweep runs "
             "it for only a few ticks at each size.",
    .question = "Production runs for much longer. What does a tick cost there: less, the same, or more?",
    .moral = "A world's age is a parameter too, and a short run holds it still. Draw the cost against the "
             "tick, and run for as long as production does: set at_tick.",
    .expected = "the long run's ticks should rise, to half as much again as the short run's or more",
    .exercise = "Change layout to uniform, so that the world starts full. Do the two sweeps still differ?",
    .solution = "Hardly. The population starts at the level that the food supports, so the ticks are steady "
                "and a short run tells the truth.",
    .sweeps = {"young", "grown"},
    .find = find_rise,
};
