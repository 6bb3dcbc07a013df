#include "tests/unit.h"

#include "lessons/lesson.h"
#include "report/phrases/knobs.h"
#include "tests/support/scripted.h"

#include <string.h>

#define COMMAND "[target]\ncommand = sim {a} {b} {c}\n"
#define HELD COMMAND "[production]\na = 1000\nb = 40\nc = 7\n"
#define SWEPT COMMAND "[budget]\ntime = 4s\n[sweep s]\nn = 100..1000\na = n\nb = 40\nc = 7\n"
#define PLUGIN "[target]\nplugin = x\n[budget]\nat = 1000\n[production]\nforagers = n\n"

typedef double Law(const Point *point);

static double number(const Point *point, const char *name) {
    return values_number(&point->parameters, name);
}

/* A law that gives NaN fails. */
static Sample follow_law(Scripted *scripted, const Point *point) {
    const double seconds = (*(Law *const *)scripted->context)(point);
    Sample sample = isnan(seconds) ? sample_blank(SAMPLE_FAILED) : scripted_sample(seconds, 0);
    sample.max_rss_bytes = 1e4 * fmax(1, number(point, "a"));
    return sample;
}

static const Summary *measure(Pool *pool, const char *config, Law *law) {
    Scripted *scripted = scripted_open(pool, config, RUN_KNOBS, follow_law);
    assert_non_null(scripted);
    scripted->context = &law;
    scripted->experiment.run.plan.skips_sizes = true;
    const Summary *summary = scripted_measure(scripted);
    assert_non_null(summary);
    return summary;
}

static const Knob *find(const KnobList *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->items[i].value.name, name))
            return &list->items[i];
    fail_msg("no knob is named %s", name);
    return list->items;
}

static double product(const Point *point) {
    return number(point, "a") / 1000 * pow(number(point, "b") / 40, 2);
}

TEST(knobs_are_ranked_and_one_that_does_nothing_is_dead) {
    const Summary *summary = measure(pool, HELD, product);
    const Knob *knobs = summary->knobs->workload.items;
    assert_string_equal(knobs[0].value.name, "b");
    assert_near(knobs[0].time.value, 2, 0);
    assert_near(knobs[1].time.value, 1, 0);
    assert_int_equal(knobs[1].effect, KNOB_LIVE);
    assert_int_equal(knobs[2].effect, KNOB_DEAD);
    assert_near(number(knobs[2].moved, "c"), 4, 0);
    assert_false(summary->knobs->is_mostly_start_up);
    assert_near(summary->knobs->readings->measured.value, 3, 0);
}

TEST(a_held_knob_that_grew_would_lower_the_ceiling) {
    const Summary *summary = measure(pool, SWEPT, product);
    const Knobs *knobs = summary->knobs;
    assert_near(find(&knobs->workload, "a")->ceiling.n.value, 4000, 200);
    assert_near(find(&knobs->workload, "b")->ceiling.n.value, 80, 4);
    assert_true(isnan(find(&knobs->workload, "c")->ceiling.n.value));
    assert_int_equal(knobs->reading_count, 2);
    assert_near(knobs->readings[1].ceiling.n.value, 1000 * cbrt(4), 80);
    assert_false(knobs->readings[1].fails_to_add_up);
    assert_non_null(strstr(phrase_reading(pool, summary, &knobs->readings[1]).text,
                           "holds b still. If that grows with n in production, the exponent is 3.00 and not "
                           "1.00, and the ceiling falls from "));
    assert_string_equal(phrase_reading_config(pool, &knobs->readings[1]),
                        "[production]\na = n\nb = max(1, round(0.04 * n))\nc = 7");
}

TEST(a_memory_budget_limits_only_the_knob_that_takes_memory) {
    const KnobList *list =
        &measure(pool, HELD "[budget]\ntime = 4s\nmemory = 20MB\n", product)->knobs->workload;
    assert_near(find(list, "a")->memory.value, 1, 0);
    assert_near(find(list, "a")->ceiling.n.value, 2000, 100);
    assert_near(find(list, "b")->memory.value, 0, 0);
    assert_near(find(list, "b")->ceiling.n.value, 80, 4);
}

TEST(a_ceiling_of_memory_stays_when_a_knob_that_takes_none_grows) {
    const Summary *summary = measure(
        pool,
        COMMAND "[budget]\ntime = 100s\nmemory = 20MB\n[sweep s]\nn = 100..1000\na = n\nb = 40\nc = 7\n",
        product);
    assert_non_null(strstr(phrase_reading(pool, summary, &summary->knobs->readings[1]).text,
                           "the ceiling stays at 2,000"));
}

static double the_slower(const Point *point) {
    return fmax(number(point, "a") / 1000, 0.7 * number(point, "b") / 40);
}

static double the_faster(const Point *point) {
    return fmin(number(point, "a") / 1000, number(point, "b") / 40);
}

TEST(knobs_that_do_not_add_up_are_found_out_by_measuring) {
    const Reading *both = &measure(pool, SWEPT, the_faster)->knobs->readings[1];
    assert_near(both->foretold.value, 2, 0);
    assert_near(both->exponent.value, 1, 0);
    assert_true(both->fails_to_add_up);
    assert_false(measure(pool, SWEPT, the_slower)->knobs->readings->fails_to_add_up);
}

static double takes_no_small_b(const Point *point) {
    return number(point, "b") < 40 ? NAN : product(point);
}

static double takes_one_b(const Point *point) {
    return number(point, "b") != 40 ? NAN : product(point);
}

static double dear_when_small(const Point *point) {
    return pow(40 / number(point, "b"), 4);
}

TEST(a_value_that_is_rejected_or_dear_costs_only_its_knob) {
    const Knob *turned = find(&measure(pool, HELD, takes_no_small_b)->knobs->workload, "b");
    assert_near(turned->moved->n, 80, 0);
    assert_near(turned->time.value, 2, 0);
    const Summary *summary = measure(pool, HELD, takes_one_b);
    assert_int_equal(summary->failed_points, 0);
    assert_int_equal(find(&summary->knobs->workload, "b")->effect, KNOB_UNMEASURED);
    assert_near(summary->knobs->workload.items->time.value, 1, 0);
    const Knob *dear = measure(pool, HELD, dear_when_small)->knobs->workload.items;
    assert_int_equal(point_attempts(dear->rejected), 1);
    assert_near(dear->time.value, -4, 0);
}

static double fails(const Point *point) {
    (void)point;
    return NAN;
}

TEST(a_centre_that_fails_fails_the_run) {
    const Summary *summary = measure(pool, SWEPT, fails);
    assert_null(summary->knobs->centre);
    assert_true(summary->failed_points > 0);
}

static double slow_product(const Point *point) {
    return 5 * product(point);
}

static double slow_to_start(const Point *point) {
    return 2 + product(point) / 10;
}

TEST(the_centre_is_the_largest_quick_size_that_is_clear_of_start_up) {
    const char *config = COMMAND "[sweep s]\nn = 1..1024\na = n\nb = 40\nc = 7\n";
    assert_near(measure(pool, config, product)->knobs->centre->n, 1024, 0);
    assert_near(measure(pool, config, slow_product)->knobs->centre->n, 256, 0);
    const Knobs *flat = measure(pool, config, slow_to_start)->knobs;
    assert_near(flat->centre->n, 1024, 0);
    assert_true(flat->is_mostly_start_up);
}

static double steady_ticks(const Point *point) {
    const bool is_adaptive = text_equal(point_value(point, "search").word, "adaptive");
    return 1e-5 * number(point, "foragers") * (is_adaptive ? 0.25 : 1) / number(point, "threads");
}

static double rising_ticks(const Point *point) {
    return steady_ticks(point) * number(point, "ticks");
}

TEST(a_plug_ins_bounds_words_and_settings_are_respected) {
    const Knobs *knobs = measure(pool, PLUGIN "world = 1\n", steady_ticks)->knobs;
    assert_int_equal(knobs->workload.count, 3);
    assert_true(knobs->workload.items->grows_in_production);
    assert_false(find(&knobs->workload, "world")->grows_in_production);
    assert_near(find(&knobs->workload, "world")->moved->n, 2, 0);
    assert_near(find(&knobs->settings, "threads")->time.value, -1, 0);
    assert_int_equal(knobs->choice_count, 1);
    assert_near(knobs->choices->time.value, 0.25, 1e-9);
}

static double quadratic_in_steps(const Point *point) {
    return pow(number(point, "steps") / 100, 2) * pow(number(point, "b") / 40, 2);
}

static double linear_in_steps(const Point *point) {
    return number(point, "steps") / 100;
}

TEST(a_length_whose_exponent_is_above_one_is_drift) {
    assert_true(find(&measure(pool, PLUGIN, rising_ticks)->knobs->settings, "ticks")->has_drift);
    assert_false(find(&measure(pool, PLUGIN, steady_ticks)->knobs->settings, "ticks")->has_drift);
    const char *config =
        "[target]\ncommand = sim {steps} {b} {seed}\n[production]\nsteps = 100\nb = 40\nseed = 8\n";
    const Knobs *knobs = measure(pool, config, quadratic_in_steps)->knobs;
    assert_int_equal(knobs->workload.count, 2);
    assert_true(find(&knobs->workload, "steps")->has_drift);
    assert_false(find(&knobs->workload, "b")->has_drift);
    assert_false(find(&measure(pool, config, linear_in_steps)->knobs->workload, "steps")->has_drift);
}

TEST(the_picture_has_a_bar_for_each_knob) {
    const Charts charts = charts_of_run(pool, measure(pool, HELD, dear_when_small), NULL);
    assert_int_equal(charts.count, 1);
    assert_int_equal(charts.items->tile_count, 3);
    assert_near(charts.items->tiles->x[0], -4, 0);
    assert_true(charts.items->x.low < -4);
}

static double steepest_in_a(const Point *point) {
    return product(point) * pow(number(point, "a") / 1000, 2);
}

TEST(the_lesson_shows_its_effect_only_if_a_held_knob_leads) {
    const Lesson *lesson = lesson_named(pool, "which-knob", &(Error){0});
    assert_true(lesson_find(pool, lesson, measure(pool, SWEPT, product)).shows_effect);
    assert_false(lesson_find(pool, lesson, measure(pool, SWEPT, steepest_in_a)).shows_effect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knobs_are_ranked_and_one_that_does_nothing_is_dead),
        cmocka_unit_test(a_held_knob_that_grew_would_lower_the_ceiling),
        cmocka_unit_test(a_memory_budget_limits_only_the_knob_that_takes_memory),
        cmocka_unit_test(a_ceiling_of_memory_stays_when_a_knob_that_takes_none_grows),
        cmocka_unit_test(knobs_that_do_not_add_up_are_found_out_by_measuring),
        cmocka_unit_test(a_value_that_is_rejected_or_dear_costs_only_its_knob),
        cmocka_unit_test(a_centre_that_fails_fails_the_run),
        cmocka_unit_test(the_centre_is_the_largest_quick_size_that_is_clear_of_start_up),
        cmocka_unit_test(a_plug_ins_bounds_words_and_settings_are_respected),
        cmocka_unit_test(a_length_whose_exponent_is_above_one_is_drift),
        cmocka_unit_test(the_picture_has_a_bar_for_each_knob),
        cmocka_unit_test(the_lesson_shows_its_effect_only_if_a_held_knob_leads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
