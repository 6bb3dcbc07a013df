/* A lesson's time limit, on a made-up clock, and its bursts of load, with real processes. */
#include "tests/unit.h"

#include "host/load.h"
#include "lessons/measure.h"
#include "measure/progress.h"
#include "tests/support/workspace.h"

#include <errno.h>
#include <sys/wait.h>

static double now_s;

static double read_clock(void) {
    return now_s;
}

/* A sample takes n seconds. */
static bool take_sample(Target *target, Pool *scratch, const Point *point, Attempt attempt, Sample *sample,
                        Error *error) {
    (void)target;
    (void)scratch;
    (void)error;
    *sample = sample_blank(point->n > attempt.time_limit_s ? SAMPLE_CUT : SAMPLE_OK);
    sample->seconds = fmin(point->n, attempt.time_limit_s);
    now_s += sample->seconds;
    return true;
}

/* Three rounds, each of which takes 222 s. */
static const Run *measure(Pool *pool, double allowed_s) {
    static const Clock clock = {.now_s = read_clock};
    static Target target = {.sample = take_sample};
    Experiment *experiment = pool_alloc(pool, 1, sizeof *experiment);
    Error error = {0};
    assert_true(config_parse(pool, "job.ini", true, ".",
                             "[target]\ncommand = echo {n}\n[sweep small]\nn = 1, 10, 100\n"
                             "[sweep large]\nn = 1, 10, 100\n[measure]\nrepetitions = 3\n",
                             &experiment->config, &error));
    assert_true(experiment_plan(pool, experiment, RUN_SWEEP, &error));
    assert_true(experiment_create(pool, experiment, workspace_path(pool, "run"), &error));
    experiment->session.clock = &clock;
    experiment->session.target = &target;
    now_s = 0;
    progress_silence();
    assert_true(lesson_measure(lesson_named(pool, "too-small", &error), experiment, allowed_s, &error));
    store_close(experiment->session.store);
    return &experiment->run;
}

TEST(with_time_enough_every_sample_is_taken) {
    const Run *run = measure(pool, 1000);
    assert_near(now_s, 666, 0);
    assert_true(run->results.is_complete);
    assert_null(strstr(names_join(pool, &run->results.notes, " "), "not taken"));
}

TEST(a_slow_machine_loses_the_largest_points_and_is_told) {
    const Run *run = measure(pool, 50);
    assert_near(now_s, 46, 0);
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        assert_int_equal(run->results.sweeps[i].points[1].total.count, 2);
        assert_int_equal(point_attempts(&run->results.sweeps[i].points[2]), 0);
    }
    assert_contains(names_join(pool, &run->results.notes, " "), "8 of its 18 samples were not taken");
}

TEST(a_sample_that_would_not_fit_is_not_started) {
    const Run *run = measure(pool, 300);
    assert_near(now_s, 266, 0);
    assert_int_equal(run->results.sweeps[1].points[1].total.count, 3);
}

static CpuMask this_cpu(void) {
    CpuMask cpus = {0};
    CPU_SET_S((size_t)sched_getcpu(), sizeof cpus, cpus.sets);
    return cpus;
}

static void assert_no_children(void) {
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(errno, ECHILD);
}

TEST(load_is_pinned_and_stops_when_told) {
    const CpuMask cpus = this_cpu();
    Load load = {0};
    assert_true(load_start(&load, &cpus, (LoadRhythm){0.001, 1000, 1000}, &(Error){0}));
    assert_int_equal(load.count, LOAD_PROCESSES);
    for (size_t i = 0; i < load.count; i++) {
        CpuMask actual = {0};
        assert_int_equal(sched_getaffinity(load.processes[i], sizeof actual, actual.sets), 0);
        assert_memory_equal(&actual, &cpus, sizeof cpus);
    }
    load_stop(&load);
    assert_no_children();
}

TEST(load_ends_by_itself_in_a_burst_or_a_rest) {
    const CpuMask cpus = this_cpu();
    const LoadRhythm rhythms[] = {{1000, 1000, 0.02}, {0.001, 1000, 0.02}};
    for (size_t i = 0; i < COUNT_OF(rhythms); i++) {
        Load load = {0};
        assert_true(load_start(&load, &cpus, rhythms[i], &(Error){0}));
        for (size_t j = 0; j < load.count; j++) {
            int status = -1;
            assert_int_equal(waitpid(load.processes[j], &status, 0), load.processes[j]);
            assert_int_equal(status, 0);
        }
    }
}

TEST(load_that_cannot_be_pinned_leaves_nothing) {
    Error error = {0};
    assert_false(load_start(&(Load){0}, &(CpuMask){0}, (LoadRhythm){1000, 1000, 1000}, &error));
    assert_contains(error.message, "cannot start the bursts of load");
    assert_no_children();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_time_enough_every_sample_is_taken),
        cmocka_unit_test(a_slow_machine_loses_the_largest_points_and_is_told),
        cmocka_unit_test(a_sample_that_would_not_fit_is_not_started),
        cmocka_unit_test(load_is_pinned_and_stops_when_told),
        cmocka_unit_test(load_ends_by_itself_in_a_burst_or_a_rest),
        cmocka_unit_test(load_that_cannot_be_pinned_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, workspace_open, workspace_close);
}
