/* The lesson lucky-seed: one seed's curve, beside those of the others. */
#include "lessons/lesson.h"

#include "report/phrases/phrases.h"

static const double least_luck = 2;

static double seed_cost(const Point *point, const char *seed) {
    const Point *own = point_find_seed(point, seed);
    return own ? point_cost(own, THE_WHOLE).value : NAN;
}

static void put_seeds(Pool *pool, const Point *top, Table *table) {
    FOR_EACH (const Point, own, top->by_seed, top->seed_count) {
        const Cost cost = point_cost(own, THE_WHOLE);
        table_begin_row(table);
        table_put_number(table, "seed", own->seed);
        table_put_number(table, "min", phrase_time(pool, cost.value));
        table_put_number(table, "mean", phrase_time(pool, cost.mean));
        table_put_number(table, "of the first seed's",
                         phrase_share(pool, cost.value / seed_cost(top, top->by_seed->seed)));
    }
}

static void find_luck(Pool *pool, const Subject *subject, Finding *finding) {
    const SweepSummary *sweep = subject->first;
    const Point *top = lesson_top_point(sweep)->point;
    if (top->seed_count < 2)
        return;
    const char *first = top->by_seed->seed;
    const Point *worst = point_worst_seed(top, THE_WHOLE);
    const double first_s = seed_cost(top, first);
    const double worst_s = seed_cost(top, worst->seed);
    finding->clue = pool_format(pool, "With seed %s, a tick takes %s at n = %s.", first,
                                phrase_time(pool, first_s), units_count(top->n).text);
    finding->evidence =
        pool_format(pool, "Seed %s takes %s there, which is %s. The mean of the %zu seeds is %s.",
                    worst->seed, phrase_time(pool, worst_s), lesson_times_more(pool, worst_s / first_s),
                    top->seed_count, phrase_time(pool, point_mean_of_seeds(top, THE_WHOLE).value));
    finding->shows_effect = worst_s >= least_luck * first_s;
    put_seeds(pool, top, &finding->table);

    Trace *guide = lesson_add_guide(pool, finding, pool_format(pool, "seed %s alone", first));
    FOR_EACH (const PointSummary, point, sweep->points, sweep->point_count)
        trace_add_dot(pool, guide, (Dot){.x = point->point->n, .y = seed_cost(point->point, first)});
    Trace alone = {
        .label = guide->label, .pen = chart_pen(0), .dots = guide->dots, .dot_count = guide->dot_count};
    finding->picture.trace_count = 0;
    chart_add_trace(pool, &finding->picture, alone);
}

const Lesson lesson_lucky_seed = {
    .name = "lucky-seed",
    .title = "A curve that repeats exactly",
    .story =
        "The animals start in herds. We fix the random seed, so that every sample does the same work and "
        "ends in the same state, and take the minimum at each size.",
    .question = "Production draws a new seed every day. How far from this curve will its worst day be?",
    .moral = "The seed decides how many herds form, and so how crowded they are. A fixed seed makes a "
             "measurement repeat, but does not make it typical. Take the minimum within a seed, and never "
             "across seeds.",
    .expected = "the worst seed should take at least twice as long as the first",
    .exercise = "Set over_seeds = mean under [budget]. What becomes of the ceiling, and which of the two "
                "would you promise?",
    .solution = "It rises, since most seeds are far cheaper than the worst. The mean suits a batch of many "
                "runs, whose total is what counts. A frame rate that must hold every day needs the worst.",
    .sweeps = {"herds"},
    .find = find_luck,
};
