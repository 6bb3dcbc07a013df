/* The default run, on a made-up clock. */
#include "tests/unit.h"

#include "tests/support/scripted.h"

#include <string.h>

#define TARGET "[target]\ncommand = sim {n}\n"
#define README TARGET "[budget]\ntime = 100ms\n"
#define WIDE "[sweep a]\nn = 1k..1M\n"

/* It takes 100 ms at 9,000. */
typedef struct {
    double power;
    double start_up_s;
    double cliff_at; /* from here on, it is a million times dearer */
    bool measures_all;

    /* The first few samples at one size are slower by a factor, with or without the kernel's knowledge. */
    double odd_n;
    size_t odd_samples;
    double odd_factor;
    bool is_lost;
} Curve;

static Sample on_curve(Scripted *scripted, const Point *point) {
    const Curve *curve = scripted->context;
    const double seconds =
        (curve->start_up_s + (0.1 - curve->start_up_s) * pow(point->n / 9000, curve->power)) *
        (curve->cliff_at > 0 && point->n >= curve->cliff_at ? 1e6 : 1);
    const bool is_odd = point->n == curve->odd_n && point_attempts(point) < curve->odd_samples;
    const double excess_s = is_odd ? seconds * (curve->odd_factor - 1) : 0;
    return scripted_sample(seconds + excess_s, curve->is_lost ? excess_s : 0);
}

typedef struct {
    const SweepSummary *sweep;
    const Scripted *scripted;
    double spent_s;
} Climbed;

static Climbed climbed(Pool *pool, const char *config, Curve curve) {
    Scripted *scripted = scripted_open(pool, config, RUN_SWEEP, on_curve);
    assert_non_null(scripted);
    experiment_plan_climb(pool, &scripted->experiment, curve.measures_all);
    scripted->context = &curve;
    const Summary *summary = scripted_measure(scripted);
    scripted->context = NULL;
    assert_non_null(summary);
    return (Climbed){summary->sweeps, scripted, scripted_elapsed_s(scripted)};
}

static size_t count_skipped(const SweepSummary *sweep) {
    size_t count = 0;
    for (size_t i = 0; i < sweep->point_count; i++)
        count += sweep->points[i].verdict == VERDICT_SKIPPED;
    return count;
}

static size_t count_samples(const SweepSummary *sweep) {
    size_t count = 0;
    for (size_t i = 0; i < sweep->point_count; i++)
        count += sweep->points[i].point->total.count;
    return count;
}

TEST(sizes_far_past_the_answer_give_way_to_sizes_that_matter) {
    const Climbed run = climbed(pool, README WIDE, (Curve){2, .start_up_s = 0.02});
    assert_true(run.spent_s < 5);
    assert_near(run.sweep->ceiling.n.value, 9000, 180);
    assert_int_equal(count_skipped(run.sweep), 3);
    assert_int_equal(run.sweep->point_count, 10);
    assert_near(log(run.sweep->points[9].predicted / 988), 0, 0.3);
    assert_int_equal(count_samples(run.sweep), run.scripted->calls);
}

TEST(nothing_is_skipped_when_told_or_with_no_budget_or_when_it_is_quick) {
    assert_int_equal(count_skipped(climbed(pool, README WIDE, (Curve){2, .measures_all = true}).sweep), 0);
    assert_int_equal(count_skipped(climbed(pool, TARGET WIDE, (Curve){.power = 2}).sweep), 0);
    const SweepSummary *quick =
        climbed(pool, TARGET "[budget]\ntime = 1ms\n[sweep a]\nn = 100..100k\n", (Curve){.power = 1}).sweep;
    assert_int_equal(count_skipped(quick), 0);
    assert_int_equal(quick->point_count, 7);
}

TEST(the_size_that_must_be_held_is_measured_if_it_is_in_the_range) {
    assert_int_equal(climbed(pool, README "at = 200k\n" WIDE, (Curve){.power = 2}).sweep->at.basis,
                     BASIS_MEASURED);
    assert_int_equal(climbed(pool, README "at = 1M\n" WIDE, (Curve){.power = 2}).sweep->at.basis,
                     BASIS_MEASURED);
    assert_true(climbed(pool, README "at = 2M\n" WIDE, (Curve){.power = 2}).spent_s < 5);
}

TEST(a_crossing_is_always_measured_and_a_list_gets_no_other_sizes) {
    const Climbed coarse = climbed(pool, README "[sweep a]\nn = 1..1M\npoints = 3\n", (Curve){.power = 2});
    assert_int_equal(coarse.sweep->ceiling.place, CEILING_IN_RANGE);
    assert_true(coarse.spent_s < 5);
    const SweepSummary *list =
        climbed(pool, README "[sweep a]\nn = 1k, 2k, 64k, 1M\n", (Curve){.power = 2}).sweep;
    assert_int_equal(list->point_count, 4);
    assert_int_equal(list->points[2].verdict, VERDICT_OVER);
    assert_int_equal(list->points[3].verdict, VERDICT_SKIPPED);
}

TEST(a_cliff_that_no_forecast_saw_is_cut_short) {
    const Climbed run = climbed(pool, README WIDE, (Curve){1, .cliff_at = 5000});
    assert_true(run.spent_s < 100);
    assert_int_equal(run.sweep->ceiling.place, CEILING_IN_RANGE);
}

TEST(an_open_top_ends_a_little_past_the_budget_or_at_the_largest_size) {
    for (int power = 1; power <= 3; power++) {
        const SweepSummary *sweep =
            climbed(pool, README "[sweep a]\nn = 100..\n", (Curve){power, .start_up_s = 0.01}).sweep;
        assert_in_range(sweep->point_count, 7, 8);
        assert_near(sweep->ceiling.n.value, 9000, 270);
        assert_true(sweep->points[sweep->point_count - 1].min < 1);
    }
    const SweepSummary *flat =
        climbed(pool, TARGET "[budget]\ntime = 1s\n[sweep a]\nn = 1k..\n", (Curve){.power = 0}).sweep;
    assert_true(flat->points[flat->point_count - 1].point->n > 1e14);
}

/* A nanosecond for each of n steps, counted in a 32-bit int or in 64 bits. */
static Sample in_32_bits(Scripted *scripted, const Point *point) {
    (void)scripted;
    const double wrapped = fmod(point->n, 0x1p32);
    return scripted_sample(1e-3 + (wrapped < 0x1p31 ? 1e-9 * wrapped : 0), 0);
}

static Sample in_64_bits(Scripted *scripted, const Point *point) {
    (void)scripted;
    return scripted_sample(1e-3 + 1e-9 * point->n, 0);
}

/* From a million on, a method that is twenty times quicker takes over. */
static Sample with_a_better_method(Scripted *scripted, const Point *point) {
    (void)scripted;
    return scripted_sample(1e-3 + (point->n < 1e6 ? 20e-7 : 1e-7) * point->n, 0);
}

/* The job is all start-up at first, and one size is stalled twice. */
static Sample with_a_stall(Scripted *scripted, const Point *point) {
    return point->n == 4000 && point_attempts(point) < 2 ? scripted_sample(0.5, 0)
                                                         : in_64_bits(scripted, point);
}

static const Summary *measured(Pool *pool, RunKind kind, const char *range,
                               Sample (*script)(Scripted *, const Point *)) {
    Scripted *scripted = scripted_open(
        pool, pool_format(pool, TARGET "[budget]\ntime = 10s\nat = 5G\n[sweep a]\nn = %s\n", range), kind,
        script);
    if (kind == RUN_SWEEP)
        experiment_plan_climb(pool, &scripted->experiment, false);
    return scripted_measure(scripted);
}

TEST(a_cost_that_collapses_ends_the_climb_and_is_no_pass) {
    const RunKind kinds[] = {RUN_SWEEP, RUN_CEILING};
    const char *const ranges[] = {"1k..", "1k..4G", "1G.."};
    for (size_t i = 0; i < COUNT_OF(kinds) * COUNT_OF(ranges); i++) {
        const Summary *summary = measured(pool, kinds[i % 2], ranges[i / 2], in_32_bits);
        const PointSummary *top = &summary->sweeps->points[summary->sweeps->point_count - 1];
        assert_true(top->point->n > 0x1p31 && top->point->n < 0x1p32);
        assert_int_equal(top->verdict, VERDICT_FAILED);
        assert_non_null(strstr(top->point->detail, "collapsed"));
        assert_int_equal(summary->sweeps->ceiling.place, CEILING_UNKNOWN);
        assert_true(isnan(summary->sweeps->at.cost.value));
    }
}

TEST(a_job_that_does_its_work_has_not_collapsed) {
    const RunKind kinds[] = {RUN_SWEEP, RUN_CEILING};
    Sample (*const scripts[])(Scripted *, const Point *) = {in_64_bits, with_a_better_method, with_a_stall};
    for (size_t i = 0; i < COUNT_OF(kinds) * COUNT_OF(scripts); i++) {
        const Summary *summary = measured(pool, kinds[i % 2], "1k..", scripts[i / 2]);
        assert_int_equal(summary->failed_points, 0);
        assert_int_equal(summary->sweeps->ceiling.place, CEILING_IN_RANGE);
    }
}

#define SLOW TARGET "[sweep a]\nn = 9k, 18k, 36k, 72k, 144k, 288k, 576k\n"

static const PointSummary *odd_point(Pool *pool, const char *config, size_t samples, double factor,
                                     bool is_lost) {
    return &climbed(pool, config, (Curve){1, .odd_n = 72e3, samples, factor, is_lost}).sweep->points[3];
}

TEST(two_close_samples_do_for_a_slow_point_and_a_cheap_one_gets_more) {
    const Climbed slow = climbed(pool, SLOW, (Curve){.power = 1});
    assert_int_equal(slow.scripted->calls, 2 * 7);
    for (size_t i = 0; i < slow.scripted->calls; i++)
        assert_near(slow.scripted->visited_n[i], 9000 << (i % 7), 0);
    assert_int_equal(climbed(pool, TARGET "[sweep a]\nn = 90\n", (Curve){.power = 1}).scripted->calls, 20);
}

TEST(a_slow_sample_is_kept_and_calls_for_another) {
    const PointSummary *point = odd_point(pool, SLOW, 1, 1.3, false);
    assert_int_equal(point->point->total.count, 3);
    assert_near(point->mean / point->min, 1.1, 1e-9);
}

TEST(close_samples_that_lost_time_settle_nothing_yet_sampling_ends) {
    assert_int_equal(odd_point(pool, SLOW, 4, 1.1, true)->point->total.count, 6);
    assert_in_range(odd_point(pool, SLOW, 1000, 1.1, true)->point->total.count, 10, 15);
}

TEST(a_point_off_the_curve_is_measured_again) {
    assert_near(odd_point(pool, SLOW, 2, 3, false)->min, 0.8, 1e-9);
}

TEST(an_explicit_count_or_warm_up_is_exact) {
    const Climbed counted =
        climbed(pool, SLOW "[measure]\nrepetitions = 3\n", (Curve){1, .odd_n = 72e3, 9, 3, true});
    assert_int_equal(count_samples(counted.sweep), 3 * 7);
    assert_int_equal(counted.scripted->calls, 4 * 7);
    const Climbed warmed = climbed(pool, SLOW "[measure]\nwarmup = 2\n", (Curve){.power = 1});
    assert_int_equal(warmed.scripted->calls - count_samples(warmed.sweep), 2 * 7);
}

TEST(at_is_measured_within_a_range_but_not_added_to_a_list) {
    const SweepSummary *range =
        climbed(pool, README "at = 5000\n[sweep a]\nn = 1k..20k\n", (Curve){.power = 1}).sweep;
    assert_int_equal(range->at.basis, BASIS_MEASURED);
    assert_int_equal(range->point_count, 8);
    const SweepSummary *list =
        climbed(pool, README "at = 5000\n[sweep a]\nn = 1k,4k,20k\n", (Curve){.power = 1}).sweep;
    assert_int_equal(list->at.basis, BASIS_INTERPOLATED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_far_past_the_answer_give_way_to_sizes_that_matter),
        cmocka_unit_test(nothing_is_skipped_when_told_or_with_no_budget_or_when_it_is_quick),
        cmocka_unit_test(the_size_that_must_be_held_is_measured_if_it_is_in_the_range),
        cmocka_unit_test(at_is_measured_within_a_range_but_not_added_to_a_list),
        cmocka_unit_test(a_crossing_is_always_measured_and_a_list_gets_no_other_sizes),
        cmocka_unit_test(a_cliff_that_no_forecast_saw_is_cut_short),
        cmocka_unit_test(an_open_top_ends_a_little_past_the_budget_or_at_the_largest_size),
        cmocka_unit_test(a_cost_that_collapses_ends_the_climb_and_is_no_pass),
        cmocka_unit_test(a_job_that_does_its_work_has_not_collapsed),
        cmocka_unit_test(two_close_samples_do_for_a_slow_point_and_a_cheap_one_gets_more),
        cmocka_unit_test(a_slow_sample_is_kept_and_calls_for_another),
        cmocka_unit_test(close_samples_that_lost_time_settle_nothing_yet_sampling_ends),
        cmocka_unit_test(a_point_off_the_curve_is_measured_again),
        cmocka_unit_test(an_explicit_count_or_warm_up_is_exact),
    };
    return cmocka_run_group_tests_name("climb", tests, NULL, NULL);
}
