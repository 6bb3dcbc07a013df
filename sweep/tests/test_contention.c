#include "tests/unit.h"

#include "base/random.h"
#include "host/clock.h"
#include "host/contention.h"

/* All times are in milliseconds. */
typedef struct {
    int64_t begun, ended, cpu, wait;
} Task;

typedef struct {
    int64_t wall, idle; /* of two CPUs */
    Task tasks[10];     /* until one that has no end */
    int64_t unseen_cpu;
    uint64_t places; /* both CPUs if 0 */
    Quota quota;
} Story;

static Contention contention_of(Pool *pool, Story story) {
    Stint *stints = NULL;
    Contention run = {.wall_ns = story.wall * NS_PER_MS,
                      .cpu_ns = story.unseen_cpu * NS_PER_MS,
                      .cpus = 2,
                      .quota = story.quota,
                      .ledger_ns = story.wall * NS_PER_MS,
                      .idle_ns = story.idle * NS_PER_MS,
                      .tick_ns = 10 * NS_PER_MS};
    for (const Task *task = story.tasks; task->ended > 0; task++) {
        *POOL_APPEND(pool, stints, run.stint_count) =
            (Stint){task->begun * NS_PER_MS, task->ended * NS_PER_MS, task->cpu * NS_PER_MS,
                    task->wait * NS_PER_MS, story.places ? story.places : 3};
        run.cpu_ns += task->cpu * NS_PER_MS;
    }
    run.stints = stints;
    return run;
}

static void assert_bounds(Pool *pool, double low_ms, double high_ms, Story story) {
    const Contention run = contention_of(pool, story);
    const Loss loss = contention_loss(&run);
    assert_near((double)(run.wall_ns - loss.most_ns) / 1e6, low_ms, 0.001);
    assert_near((double)(run.wall_ns - loss.least_ns) / 1e6, high_ms, 0.001);
}

TEST(a_quiet_run_loses_nothing) {
    assert_bounds(pool, 100, 100, (Story){100, 100, .tasks = {{0, 100, 100, 0}}});
    assert_bounds(pool, 0, 0, (Story){0});
}

TEST(one_thread_loses_exactly_its_wait_and_keeps_its_sleep) {
    assert_bounds(pool, 100, 100, (Story){300, .tasks = {{0, 300, 100, 200}}});
    assert_bounds(pool, 301, 301, (Story){305, .tasks = {{0, 305, 1, 4}}});
}

TEST(a_team_loses_the_least_of_its_waits_and_at_most_what_its_work_leaves) {
    assert_bounds(pool, 100, 120, (Story){300, .tasks = {{0, 300, 100, 200}, {0, 280, 100, 180}}});
    /* One of them took over work while the other was queued. */
    assert_bounds(pool, 100, 200, (Story){200, .tasks = {{0, 200, 140, 0}, {0, 200, 60, 140}}});
}

TEST(a_shell_and_an_idle_reader_neither_hide_the_loss_nor_add_to_it) {
    assert_bounds(
        pool, 101, 101,
        (Story){310, .tasks = {{0, 10, 1, 9}, {10, 310, 100, 200}, {10, 310, 0, 30}, {10, 310, 0, 60}}});
}

TEST(stages_add_up) {
    assert_bounds(pool, 130, 130,
                  (Story){390, .tasks = {{0, 390, 0, 50}, {0, 300, 100, 200}, {300, 390, 30, 60}}});
}

TEST(queueing_behind_its_own_threads_is_the_targets_own) {
    /* A serial second, and then a second of four threads: on a quiet machine, and beside one rival thread. */
    Story story = {
        2000, 1000,
        .tasks = {
            {0, 2000, 1500, 500}, {1000, 2000, 500, 500}, {1000, 2000, 500, 500}, {1000, 2000, 500, 500}}};
    assert_bounds(pool, 2000, 2000, story);
    story = (Story){
        1250, .tasks = {{0, 1250, 500, 750}, {0, 1250, 500, 750}, {0, 1250, 500, 750}, {0, 1250, 500, 750}}};
    assert_bounds(pool, 1000, 1250, story);
    /* Two threads that the job has pinned to one CPU, while other work has the second. */
    assert_bounds(pool, 100, 200,
                  (Story){200, .tasks = {{0, 200, 100, 100}, {0, 200, 100, 100}}, .places = 1});
}

TEST(work_that_was_not_seen_proves_no_loss_and_rules_out_little) {
    assert_bounds(pool, 60, 300, (Story){300, .tasks = {{0, 300, 20, 40}}, .unseen_cpu = 100});
    assert_bounds(pool, 100, 100, (Story){100, 100, .unseen_cpu = 100});
}

TEST(a_timed_part_surely_bore_only_what_does_not_fit_in_the_rest) {
    const Contention whole = contention_of(pool, (Story){300, .tasks = {{0, 300, 100, 200}}});
    const Loss most = contention_loss_within(&whole, 280 * NS_PER_MS, 90 * NS_PER_MS);
    assert_int_equal(most.least_ns, 180 * NS_PER_MS);
    assert_int_equal(most.most_ns, 190 * NS_PER_MS);
    const Loss little = contention_loss_within(&whole, 40 * NS_PER_MS, 40 * NS_PER_MS);
    assert_int_equal(little.least_ns + little.most_ns, 0);
}

TEST(a_quota_is_the_jobs_own_limit) {
    Story story = {2000, .tasks = {{0, 2000, 1000, 1000}}, .quota = {50 * NS_PER_MS, 100 * NS_PER_MS}};
    assert_bounds(pool, 2000, 2000, story);
    story.wall = story.tasks->ended = 5000, story.tasks->wait = 4000;
    assert_bounds(pool, 2000, 2100, story);
    story.quota.cpu_ns = 2000 * NS_PER_MS;
    assert_bounds(pool, 1000, 1000, story);
}

TEST(without_an_account_the_loss_is_unknown_and_not_zero) {
    Contention run = contention_of(pool, (Story){300, .tasks = {{0, 300, 100, 200}}});
    run.is_unaccounted = true;
    assert_true(isnan(contention_seconds(contention_loss(&run).most_ns)));
    assert_int_equal(contention_loss(&run).least_ns, 0);
}

TEST(the_bounds_hold_the_true_time_of_any_chain_of_teams) {
    Random random = {21};
    for (size_t trial = 0; trial < 2000; trial++) {
        Story story = {0};
        double true_ms = 0;
        for (size_t count = 0; count < 8;) {
            const int64_t begun = story.wall;
            int64_t longest = 0;
            for (size_t team = 1 + random_below(&random, 2); team > 0; team--) {
                const int64_t cpu = 1 + (int64_t)random_below(&random, 100),
                              wait = (int64_t)random_below(&random, 300);
                story.tasks[count++] = (Task){begun, begun + cpu + wait, cpu, wait};
                story.wall = begun + cpu + wait > story.wall ? begun + cpu + wait : story.wall;
                longest = cpu > longest ? cpu : longest;
            }
            true_ms += (double)longest;
        }
        const Contention run = contention_of(pool, story);
        const Loss loss = contention_loss(&run);
        assert_true((double)(run.wall_ns - loss.most_ns) / 1e6 <= true_ms + 0.001);
        assert_true((double)(run.wall_ns - loss.least_ns) / 1e6 >= true_ms - 0.001);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quiet_run_loses_nothing),
        cmocka_unit_test(one_thread_loses_exactly_its_wait_and_keeps_its_sleep),
        cmocka_unit_test(a_team_loses_the_least_of_its_waits_and_at_most_what_its_work_leaves),
        cmocka_unit_test(a_shell_and_an_idle_reader_neither_hide_the_loss_nor_add_to_it),
        cmocka_unit_test(stages_add_up),
        cmocka_unit_test(queueing_behind_its_own_threads_is_the_targets_own),
        cmocka_unit_test(work_that_was_not_seen_proves_no_loss_and_rules_out_little),
        cmocka_unit_test(a_timed_part_surely_bore_only_what_does_not_fit_in_the_rest),
        cmocka_unit_test(a_quota_is_the_jobs_own_limit),
        cmocka_unit_test(without_an_account_the_loss_is_unknown_and_not_zero),
        cmocka_unit_test(the_bounds_hold_the_true_time_of_any_chain_of_teams),
    };
    return cmocka_run_group_tests_name("contention", tests, NULL, NULL);
}
