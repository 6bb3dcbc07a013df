/* What each lesson concludes from made-up samples: with its effect, and without. */
#include "tests/unit.h"

#include "lessons/lesson.h"
#include "tests/support/exhibits.h"
#include "tests/support/made_runs.h"

typedef struct {
    double constant;
    double linear;
    double quadratic;
} CostLaw;

static const CostLaw crowded = {0, 4e-9, 2e-13};
static const CostLaw roomy = {0, 5e-9, 0};

/* Seven points over that many decades, each with one sample. */
static Sweep *add_sweep(Pool *pool, Run *run, const char *name, double low_n, double decades, CostLaw cost) {
    Sweep *sweep = run_add_sweep(pool, run, name, SWEEP_CURVE);
    for (int i = 0; i < 7; i++) {
        const double n = round(low_n * pow(10, decades * i / 6));
        made_point(pool, sweep, n, SAMPLE_OK, cost.constant + cost.linear * n + cost.quadratic * n * n)
            ->hash = "cafe";
    }
    return sweep;
}

static Finding find(Pool *pool, const char *name, const Run *run) {
    return lesson_find(pool, lesson_named(pool, name, &(Error){0}), summarise(pool, run));
}

static Finding find_on_axis(Pool *pool, const char *name, double held_foragers) {
    const Lesson *lesson = lesson_named(pool, name, &(Error){0});
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    exhibit_add_foraging(pool, run, lesson->sweeps[0], SWEEP_CURVE, held_foragers);
    exhibit_add_foraging(pool, run, lesson->sweeps[1], SWEEP_CURVE, NAN);
    return find(pool, name, run);
}

static Finding find_among_seeds(Pool *pool, double second_seeds_factor) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    Sweep *sweep = run_add_sweep(pool, run, "herds", SWEEP_CURVE);
    for (int i = 0; i < 4; i++) {
        Point *point = sweep_add_point(pool, sweep, 1000 << i);
        Sample sample = sample_blank(SAMPLE_OK);
        for (int seed = 0; seed < 2; seed++) {
            sample.seed = seed ? "2" : "1";
            sample.seconds = 1e-6 * point->n * (seed ? second_seeds_factor : 1);
            point_add_sample(pool, sweep, point, &sample);
        }
    }
    return find(pool, "lucky-seed", run);
}

TEST(a_seed_is_lucky_only_if_another_costs_far_more) {
    const Finding lucky = find_among_seeds(pool, 5);
    assert_true(lucky.shows_effect);
    assert_contains(lucky.evidence, "Seed 2 takes 40");
    assert_near(lucky.picture.traces[lucky.picture.trace_count - 1].dots[3].y, 0.008, 1e-12);
    assert_false(find_among_seeds(pool, 1.2).shows_effect);
}

TEST(a_wrong_axis_is_given_its_cost) {
    const char *const names[] = {"wrong-axis", "constant-density"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Finding finding = find_on_axis(pool, names[i], 4000);
        assert_true(finding.shows_effect);
        assert_contains(finding.evidence, "At n = 1M production takes 1 s");
        assert_contains(finding.evidence, "times more than the sweep");
        assert_null(strstr(finding.clue, " 1 s"));
        assert_int_equal(finding.table.row_count, 2);
    }
}

TEST(an_axis_that_does_not_understate_shows_nothing) {
    assert_false(find_on_axis(pool, "wrong-axis", NAN).shows_effect);
    const Finding overstated = find_on_axis(pool, "wrong-axis", 4e6);
    assert_false(overstated.shows_effect);
    assert_contains(overstated.evidence, "times less than the sweep");
}

/* Each loaded point has two samples, at these multiples of its quiet time. */
static Finding find_under_load(Pool *pool, double fastest, double slowest) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    add_sweep(pool, run, "quiet", 1e4, 1, roomy);
    Sweep *loaded = add_sweep(pool, run, "loaded", 1e4, 1, (CostLaw){.linear = fastest * roomy.linear});
    FOR_EACH (Point, point, loaded->points, loaded->point_count)
        made_sample(pool, loaded, point, SAMPLE_OK, slowest * roomy.linear * point->n, 0);
    return find(pool, "mean-vs-min", run);
}

TEST(the_mean_moves_and_the_minimum_holds) {
    const Finding finding = find_under_load(pool, 1.02, 2.98);
    assert_true(finding.shows_effect);
    assert_contains(finding.evidence, "rose by 100%");
    assert_contains(finding.evidence, "moved by 2.0%");
    assert_int_equal(finding.guides[0].dot_count, 7);
    assert_near(finding.guides[0].dots[0].y, 2 * roomy.linear * 1e4, 1e-12);
}

TEST(a_still_mean_or_a_moved_minimum_shows_nothing) {
    assert_false(find_under_load(pool, 1, 1.2).shows_effect);
    assert_false(find_under_load(pool, 2, 20).shows_effect);
    assert_false(find_under_load(pool, 0.7, 5).shows_effect);
    assert_false(find_under_load(pool, 1.1, 1.5).shows_effect);
    assert_contains(find_under_load(pool, 0.5, 0.5).evidence, "fell by 50%");
}

static Run *small_and_large(Pool *pool, CostLaw large) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    add_sweep(pool, run, "small", 300, 1, (CostLaw){.linear = large.linear});
    add_sweep(pool, run, "large", 1e4, 2, large);
    return run;
}

TEST(a_small_range_misses_the_quadratic_term) {
    const Finding finding = find(pool, "too-small", small_and_large(pool, crowded));
    assert_true(finding.shows_effect);
    assert_contains(finding.clue, "predicts 4 ms a tick at n = 1M");
    assert_contains(finding.evidence, "204 ms, 51 times more than predicted, and outside");
}

TEST(a_prediction_that_holds_shows_nothing) {
    const Finding finding = find(pool, "too-small", small_and_large(pool, roomy));
    assert_false(finding.shows_effect);
    assert_contains(finding.evidence, "and inside");
}

TEST(a_point_that_the_time_did_not_reach_is_passed_over) {
    Run *run = small_and_large(pool, crowded);
    (void)sweep_add_point(pool, &run->results.sweeps[1], 1e7);
    assert_contains(find(pool, "too-small", run).evidence, "At n = 1M ");
}

static Run *whole_process(Pool *pool, double fixed_s) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    add_sweep(pool, run, "whole-process", 100, 3, (CostLaw){fixed_s, 1e-7, 0});
    return run;
}

TEST(a_fixed_cost_flattens_the_plain_slope) {
    const Finding finding = find(pool, "start-up", whole_process(pool, 1e-3));
    assert_true(finding.shows_effect);
    assert_contains(finding.evidence, "slope is 0.33. With a fixed cost of");
    assert_contains(finding.evidence, "the exponent is 1.00");
    assert_int_equal(finding.guide_count, 2);
    const Trace *work = &finding.guides[1];
    assert_near(work->dots[work->dot_count - 1].y, 1e-2, 1e-5);
}

TEST(no_fixed_cost_shows_nothing) {
    const Finding finding = find(pool, "start-up", whole_process(pool, 0));
    assert_false(finding.shows_effect);
    assert_contains(finding.evidence, "slope is 1.00. With no fixed cost found");
}

TEST(an_exponent_that_is_not_about_one_gets_no_moral) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    Sweep *sweep = run_add_sweep(pool, run, "whole-process", SWEEP_CURVE);
    for (int i = 0; i < 10; i++) {
        const double n = 100 << i;
        made_point(pool, sweep, n, SAMPLE_OK, 1e-3 + 2e-6 * pow(n, 0.78));
    }
    const Finding finding = find(pool, "start-up", run);
    assert_contains(finding.evidence, "taken out, the exponent is 0.78");
    assert_false(finding.shows_effect);
}

static Run *before_and_after(Pool *pool, CostLaw after) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    add_sweep(pool, run, "binned", 1e4, 2, (CostLaw){.quadratic = 1.0 / 30 / 4e5 / 4e5});
    add_sweep(pool, run, "adaptive", 1e4, 2, after);
    return run;
}

TEST(the_cure_moves_the_ceiling) {
    const Finding finding =
        find(pool, "the-cure", before_and_after(pool, (CostLaw){.linear = 1.0 / 30 / 4e6}));
    assert_true(finding.shows_effect);
    assert_contains(finding.evidence, "from n = 400k to 4M (extrapolated), 10 times more");
    assert_contains(finding.evidence, "at 7 of the 7 scales");
}

TEST(a_cure_that_is_no_faster_or_changes_the_state_shows_nothing) {
    assert_false(find(pool, "the-cure", before_and_after(pool, crowded)).shows_effect);
    Run *run = before_and_after(pool, roomy);
    run->results.sweeps[1].points[3].hash = "beef";
    const Finding finding = find(pool, "the-cure", run);
    assert_false(finding.shows_effect);
    assert_contains(finding.evidence, "at 6 of the 7 scales");
}

TEST(an_unknown_ceiling_is_called_unknown) {
    Run *run = before_and_after(pool, roomy);
    made_sample(pool, &run->results.sweeps[1], sweep_add_point(pool, &run->results.sweeps[1], 3e6), SAMPLE_OK,
                0.04, 0.02);
    const Finding finding = find(pool, "the-cure", run);
    assert_false(finding.shows_effect);
    assert_contains(finding.evidence, "It is now unknown");
}

TEST(a_run_with_a_failed_point_teaches_nothing) {
    Run *run = small_and_large(pool, crowded);
    made_point(pool, &run->results.sweeps[1], 2e6, SAMPLE_FAILED, NAN);
    assert_false(find(pool, "too-small", run).shows_effect);
}

TEST(every_lesson_owns_up_to_an_empty_run) {
    for (size_t i = 0; i < lesson_count; i++) {
        const Lesson *lesson = lessons[i];
        Run *run = exhibit_blank(pool, RUN_SWEEP);
        (void)sweep_add_point(
            pool, run_add_sweep(pool, run, lesson->sweeps[0] ? lesson->sweeps[0] : "any", SWEEP_CURVE), 1000);
        const Finding finding = find(pool, lesson->name, run);
        assert_null(finding.clue);
        assert_contains(finding.evidence, "Too few points");
        assert_contains(lesson_conclusion(pool, lesson, &finding).text, "did not show the effect");
        assert_string_equal(lesson_conclusion(pool, lesson, &(Finding){.shows_effect = true}).text,
                            lesson->moral);
    }
}

TEST(guides_are_drawn_without_a_fit_or_a_ceiling) {
    const Run *run = whole_process(pool, 1e-3);
    series_add(pool, &run->results.sweeps->points->others[METRIC_MEMORY], 1e6);
    const Finding finding = find(pool, "start-up", run);
    const Charts charts =
        charts_of_lesson(pool, summarise(pool, run), "", finding.guides, finding.guide_count);
    assert_int_equal(charts.count, 1);
    const Trace *last = &charts.items->traces[charts.items->trace_count - 1];
    assert_string_equal(last->label, finding.guides[1].label);
    assert_int_equal(last->dot_count, finding.guides[1].dot_count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_is_lucky_only_if_another_costs_far_more),
        cmocka_unit_test(a_wrong_axis_is_given_its_cost),
        cmocka_unit_test(an_axis_that_does_not_understate_shows_nothing),
        cmocka_unit_test(the_mean_moves_and_the_minimum_holds),
        cmocka_unit_test(a_still_mean_or_a_moved_minimum_shows_nothing),
        cmocka_unit_test(a_small_range_misses_the_quadratic_term),
        cmocka_unit_test(a_prediction_that_holds_shows_nothing),
        cmocka_unit_test(a_point_that_the_time_did_not_reach_is_passed_over),
        cmocka_unit_test(a_fixed_cost_flattens_the_plain_slope),
        cmocka_unit_test(no_fixed_cost_shows_nothing),
        cmocka_unit_test(an_exponent_that_is_not_about_one_gets_no_moral),
        cmocka_unit_test(the_cure_moves_the_ceiling),
        cmocka_unit_test(a_cure_that_is_no_faster_or_changes_the_state_shows_nothing),
        cmocka_unit_test(an_unknown_ceiling_is_called_unknown),
        cmocka_unit_test(a_run_with_a_failed_point_teaches_nothing),
        cmocka_unit_test(every_lesson_owns_up_to_an_empty_run),
        cmocka_unit_test(guides_are_drawn_without_a_fit_or_a_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
