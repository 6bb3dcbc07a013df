/* The lesson in which the room ranks the ecosystem's knobs. */
#include "lessons/lesson.h"

#include "report/phrases/knobs.h"
#include "report/text/prose.h"

static void draw_climb(Pool *pool, const Run *run, Chart *picture) {
    const Sweep *climb = run->results.sweeps;
    Trace curve = {.label = "both populations grow with n", .pen = chart_pen(0)};
    FOR_EACH (const Point, point, climb->points, climb->point_count)
        trace_add_dot(pool, &curve, (Dot){.x = point->n, .y = point_cost(point, THE_WHOLE).value});
    picture->y.title = phrase_quantity(run);
    chart_add_trace(pool, picture, curve);
}

static void find_ranking(Pool *pool, const Subject *subject, Finding *finding) {
    const Knobs *knobs = subject->summary->knobs;
    const KnobList *list = knobs ? &knobs->workload : NULL;
    if (!list || list->count < 2 || isnan(list->items[list->count - 1].time.value))
        return;
    Names values = {0};
    const Values *parameters = &knobs->centre->parameters;
    FOR_EACH (const Value, value, parameters->items, parameters->count)
        if (!value->word && !value->is_setting)
            names_append(pool, &values,
                         pool_format(pool, "%s = %s", value->name, phrase_number(pool, value->number)));
    finding->clue = pool_format(pool, "With %s, a tick takes %s.", prose_list(pool, &values),
                                phrase_time(pool, knobs->time.value));
    FOR_EACH (const Knob, knob, list->items, list->count) {
        table_begin_row(&finding->table);
        table_put_text(&finding->table, "knob", knob->value.name);
        table_put_text(&finding->table, "in the sweep", knob->value.follows_n ? "grows" : "held still");
        table_put_number(&finding->table, "exponent", phrase_decimal(pool, knob->time.value));
        table_put_number(&finding->table, "90% interval", phrase_interval(pool, knob->time));
        table_put_number(&finding->table, "time if halved",
                         pool_format(pool, "×%.2f", exp2(-knob->time.value)));
    }
    finding->evidence = phrase_knobs_headline(pool, subject->summary).text;
    finding->shows_effect = list->items->effect == KNOB_LIVE && !list->items->value.follows_n;
    draw_climb(pool, subject->run, &finding->picture);
    charts_add_knobs(pool, &finding->answers, subject->summary, subject->title);
}

const Lesson lesson_which_knob = {
    .name = "which-knob",
    .title = "Four parameters, one tick",
    .story = "The ecosystem has four parameters: how many foragers, how many targets, the side of the world, "
             "and the radius within which a target looks for a forager. We halve each on its own.",
    .question = "Rank the four by how much that changes the time of a tick, up or down. Which comes first?",
    .moral = "The steepest knob is one that the sweep holds still, and it counts nothing. Move every "
             "parameter before you choose an axis.",
    .expected = "a knob that the sweep holds still should be steeper than either population",
    .exercise = "Set world = sqrt(n / 40), and run simsweep knobs on the config. Add up the exponents, each "
                "times the power of n by which its knob grows. What exponent does that foretell?",
    .solution = "About 1. The populations add up to well above 1, and the world takes off half of its "
                "exponent. That is why constant density looks linear.",
    .kind = RUN_KNOBS,
    .is_measured_as_run = true,
    .find = find_ranking,
};
