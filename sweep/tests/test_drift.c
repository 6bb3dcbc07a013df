#include "store/courses.h"
#include "tests/support/courses.h"
#include "tests/unit.h"

static Drift drift_of(Pool *pool, Story story, double budget_s) {
    Random random = {1};
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = story_run(pool, &random, &story, budget_s);
    return story_drift(run);
}

static bool is_within(double value, double expected, double share) {
    return fabs(value / expected - 1) <= share;
}

TEST(a_course_keeps_every_tick_in_bounded_space_and_reads_back) {
    for (uint64_t ticks = 1; ticks < 300000; ticks += 1 + ticks / 3) {
        Recorder recorder = {0};
        for (uint64_t age = 0; age < ticks; age++)
            recorder_add(&recorder, age, 1e-6 * (double)(age + 1));
        Course course = course_start(pool, 2, ticks), read = {0};
        recorder_finish(&recorder, &course, LANE_WHOLE);
        assert_true(course_length(&course) <= MOST_STRETCHES);
        for (size_t i = 0; i < course_length(&course); i++)
            assert_true(is_within(
                course_mean_s(&course, LANE_WHOLE, course_age(&course, i), course_age(&course, i + 1)),
                1e-6 * (drift_tick_of(&course, i) - 2), 1e-6));
        assert_true(courses_parse(pool, courses_format(pool, &course), &read));
        assert_string_equal(courses_format(pool, &read), courses_format(pool, &course));
    }
    const char *const spoilt[] = {"0", "0 0", "0 2 / 1 1", "0 2 / 1 1 / 1", "0 1 / -1 / 1", "0 1e99 / 1"};
    for (size_t i = 0; i < COUNT_OF(spoilt); i++)
        assert_false(courses_parse(pool, spoilt[i], &(Course){0}));
}

TEST(rising_ticks_cost_their_late_stretch_and_steady_ones_their_mean) {
    Story story = {320, 3, .gain = 4, .power = 1, .cooling = 1};
    const Drift rising = drift_of(pool, story, 13e-3);
    assert_int_equal(rising.kind, DRIFT_RISING);
    assert_true(is_within(point_cost(rising.point, THE_WHOLE).value, 4.75e-3, 0.01));
    assert_true(is_within(rising.breaking_tick.value, 960, 0.01));
    story.gain = 0;
    const Drift steady = drift_of(pool, story, 13e-3);
    assert_int_equal(steady.kind, DRIFT_STEADY);
    assert_true(is_within(point_cost(steady.point, THE_WHOLE).value, 1e-3, 1e-9));
    assert_true(isnan(steady.breaking_tick.value));
}

TEST(a_warm_up_is_left_out_but_periodic_work_that_comes_first_is_not) {
    const Drift warmed = drift_of(pool, (Story){64, 3, .power = 1, .cold = 30, .cooling = 0.02}, NAN);
    assert_int_equal(warmed.kind, DRIFT_STEADY);
    assert_in_range(warmed.warm_up_ticks, 5, 9);
    assert_true(is_within(point_cost(warmed.point, THE_WHOLE).value, 1e-3, 0.01));
    const Drift periodic =
        drift_of(pool, (Story){64, 3, .power = 1, .cooling = 1, .period = 32, .periodic = 32}, NAN);
    assert_true(periodic.kind == DRIFT_STEADY && periodic.warm_up_ticks == 0);
    assert_true(is_within(point_cost(periodic.point, THE_WHOLE).value, 2e-3, 1e-9));
}

TEST(one_sample_under_load_shows_no_rise) {
    Random random = {2};
    for (size_t i = 0; i < 200; i++) {
        const Run run = story_run(pool, &random, &(Story){200, 1, .power = 1, .cooling = 1, .load = 2}, NAN);
        assert_int_equal(story_drift(&run).kind, DRIFT_STEADY);
    }
    assert_int_equal(drift_of(pool, (Story){200, 1, .gain = 2, .power = 1, .cooling = 1}, NAN).kind,
                     DRIFT_RISING);
}

TEST(generated_courses_are_named_rightly) {
    Random random = {3};
    for (DriftKind kind = 0; kind < DRIFT_KIND_COUNT; kind++) {
        size_t right = 0;
        for (size_t i = 0; i < 100; i++) {
            const Story story = story_draw(&random, kind);
            const Run run = story_run(pool, &random, &story, NAN);
            right += story_drift(&run).kind == kind;
        }
        assert_in_range(right, 95, 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_course_keeps_every_tick_in_bounded_space_and_reads_back),
        cmocka_unit_test(rising_ticks_cost_their_late_stretch_and_steady_ones_their_mean),
        cmocka_unit_test(a_warm_up_is_left_out_but_periodic_work_that_comes_first_is_not),
        cmocka_unit_test(one_sample_under_load_shows_no_rise),
        cmocka_unit_test(generated_courses_are_named_rightly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
