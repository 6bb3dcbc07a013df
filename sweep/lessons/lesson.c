#include "lessons/lesson.h"

const Lesson lessons[LESSON_COUNT] = {
    {.name = "wrong-axis",
     .title = "A sweep on the wrong axis",
     .story = "Each tick, every target looks for its nearest forager. In production both populations grow "
              "with n. To keep things simple, our sweep holds the foragers and grows only the targets.",
     .question = "What does production take at the same n: about the same, twice as long, or far longer?",
     .moral = "With foragers held, each target has as few neighbours as ever, so the costly term never "
              "grows. Sweep along the axis that production grows on.",
     .expected = "production should be at least twice as slow as the sweep, and clearly steeper",
     .sweeps = {"targets-only", "as-in-production"},
     .find = lesson_find_wrong_axis},
    {.name = "constant-density",
     .title = "A world that grows when production's does not",
     .story = "Our sweep grows foragers and targets just as production does. As many benchmarks do, it also "
              "grows the world to keep the density constant. Production has one map of a fixed size.",
     .question = "The populations are the same. What does production take at the same n?",
     .moral = "The cost follows the density, which the sweep held and production does not. What stays "
              "fixed is as much a part of the axis as what grows.",
     .expected = "production should be at least twice as slow as the sweep, and clearly steeper",
     .sweeps = {"growing-world", "as-in-production"},
     .find = lesson_find_wrong_axis},
    {.name = "mean-vs-min",
     .title = "The mean and the minimum on a busy machine",
     .story = "We measure the same points twice: first in peace, and then while other processes take the "
              "target's CPU in bursts. The work is the same in every sample.",
     .question = "Under the bursts, which will have moved: the mean, the minimum, both or neither?",
     .moral = "The two curves of minima lie on each other. Interference only adds time, so the minimum "
              "estimates the cost. The distance from it to the "
              "mean says how busy the machine was.",
     .expected = "the means should rise by a quarter or more while the minima stay close. Other work on "
                 "this machine, or a changing clock speed, can hide that",
     .sweeps = {"quiet", "loaded"},
     .loads_second_sweep = true,
     .find = lesson_find_moved_mean},
    {.name = "too-small",
     .title = "A range that ends too soon",
     .story = "This sweep is on production's axis. To save time it stops at a small n, and a fitted curve "
              "carries it on to the scale that matters.",
     .question = "How close will that prediction be: within 10%, within a factor of two, or further off?",
     .moral = "A term that is too small to see in the range can be the whole cost beyond it, and no "
              "interval allows for that. Measure at the scale that you must hold.",
     .expected = "the large range should take at least twice what the small one predicts",
     .sweeps = {"small", "large"},
     .find = lesson_find_hidden_term},
    {.name = "start-up",
     .title = "A fixed cost that flattens the curve",
     .story = "We time the whole ecosim program, from its start to its exit, in a world of constant density. "
              "Then we lay a straight line through the times on logarithmic axes, and read its slope.",
     .question = "If that is the exponent, each entity gets cheaper for ever. What is the real exponent?",
     .moral = "Where start-up is most of the time the curve is flat, and it drags the line down with it. "
              "Take the fixed cost out before you read an exponent.",
     .expected = "the fit should find a fixed cost, and an exponent clearly above the plain slope",
     .sweeps = {"whole-process"},
     .find = lesson_find_fixed_cost},
    {.name = "the-cure",
     .title = "Fixing the binding system",
     .story = "The binned search has cells of a fixed size, which fill up as the world does. The adaptive "
              "search shrinks its cells instead. Nothing else changes.",
     .question = "Only that one system is changed. How far does the ceiling move?",
     .moral = "The sweep named the system to fix, and the same sweep shows what the fix is worth. Then look "
              "at what binds next.",
     .expected = "the ceiling should move out by half or more, with the same final state",
     .sweeps = {"binned", "adaptive"},
     .find = lesson_find_cure},
};

const Lesson *lesson_named(Pool *pool, const char *name, Error *error) {
    Names names = {0};
    for (size_t i = 0; i < LESSON_COUNT; i++)
        names_add(pool, &names, lessons[i].name);
    const size_t index = names_find(&names, name);
    if (index != NOT_FOUND)
        return &lessons[index];
    error_set(error, STATUS_BAD_INPUT, "there is no lesson '%.80s'; %s", name,
              names_suggest(pool, &names, name));
    return NULL;
}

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
