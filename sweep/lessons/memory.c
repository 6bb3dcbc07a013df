/* The lesson in which the time looks safe and the memory does not. */
#include "lessons/lesson.h"

static void find_first_limit(Pool *pool, const Subject *subject, Finding *finding) {
    const SweepSummary *sweep = subject->first;
    const Run *run = subject->run;
    const char *time = phrase_prediction(pool, run, sweep).text;
    const char *memory = sweep->memory ? phrase_prediction(pool, run, sweep->memory).text : NULL;
    if (!time || !memory)
        return;
    const Label at = units_count(sweep->at.n);
    finding->clue =
        pool_format(pool, "At n = %s the predicted %s is %s.", at.text, phrase_quantity(run), time);
    finding->evidence = pool_format(pool, "At n = %s the peak memory is %s.", at.text, memory);
    finding->shows_effect = estimate_judge(sweep->at.cost, run_budget_s(run)) == VERDICT_UNDER &&
                            sweep->memory->at.verdict == VERDICT_OVER;
    const SweepSummary *const curves[] = {sweep, sweep->memory};
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        const MetricId metric = curves[i]->sweep->metric;
        table_begin_row(&finding->table);
        table_put_text(&finding->table, "limit", metrics[metric].name);
        table_put_number(&finding->table, "budget",
                         phrase_metric(pool, metric, run_limit_of(run, curves[i]->sweep)));
        table_put_phrase(&finding->table, pool_format(pool, "at %s", at.text),
                         phrase_prediction_briefly(pool, curves[i]));
        table_put_phrase(&finding->table, "ceiling", phrase_ceiling_briefly(pool, curves[i]));
    }
    /* A run's pictures start with that of time, and end with that of memory. */
    const Charts charts = charts_of_run(pool, subject->summary, subject->title);
    if (charts.count > 1) {
        charts_add(pool, &finding->answers, charts.items[charts.count - 1], "memory", NULL);
        charts_add(pool, &finding->answers, charts.items[0], "overview", NULL);
    }
}

const Lesson lesson_out_of_memory = {
    .name = "out-of-memory",
    .title = "A large overnight run",
    .story = "The world grows with its population, so the cost is about linear. We ask the cluster for a "
             "modest job "
             "slot, allow each tick plenty of time, and check the plan with a sweep on production's axis.",
    .question = "The time leaves room to spare. Will the run finish?",
    .moral = "A job that is short of time is late, and one that is short of memory is killed. Give memory a "
             "budget too, and read the ceiling that comes first.",
    .expected = "the time should be predicted within its budget, and the memory over its own",
    .exercise = "Raise the memory budget until time binds first. How much does that take?",
    .solution =
        "The memory that the curve reaches at the ceiling by time. Beyond that, more memory buys nothing.",
    .sweeps = {"growing-world"},
    .find = find_first_limit,
};
