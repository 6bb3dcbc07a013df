#include "tests/unit.h"

#include "host/clock.h"
#include "host/contention.h"

/* In milliseconds, on two CPUs. */
typedef struct {
    int64_t wall, cpu, seen_cpu, busiest, wait, idle;
    double rivals_per_cpu, serial_share;
} Story;

static double unimpeded_ms(Story story) {
    const Contention run = {.wall_ns = story.wall * NS_PER_MS,
                            .cpu_ns = story.cpu * NS_PER_MS,
                            .cpus = 2,
                            .seen_cpu_ns = story.seen_cpu * NS_PER_MS,
                            .seen_wait_ns = story.wait * NS_PER_MS,
                            .busiest_cpu_ns = story.busiest * NS_PER_MS,
                            .has_ledger = true,
                            .idle_ns = story.idle * NS_PER_MS,
                            .tick_ns = 10 * NS_PER_MS,
                            .rivals_per_cpu = story.rivals_per_cpu,
                            .serial_share = story.serial_share};
    return (double)(run.wall_ns - contention_lost_ns(&run)) / 1e6;
}

TEST(a_quiet_run_loses_nothing) {
    assert_near(unimpeded_ms((Story){100, 100, 100, 100, 0, 100, 0, 0}), 100, 0);
    assert_near(unimpeded_ms((Story){0, 0, 0, 0, 0, 0, 0, 0}), 0, 0);
}

TEST(one_thread_loses_its_wait) {
    assert_near(unimpeded_ms((Story){300, 100, 100, 100, 200, 0, 2, 0}), 100, 0);
}

TEST(sleep_is_the_targets_own_even_under_load) {
    assert_near(unimpeded_ms((Story){305, 1, 1, 1, 4, 0, 2, 0}), 301, 0);
}

TEST(waits_summed_over_threads_stop_at_the_cpu_time_over_the_cpus) {
    assert_near(unimpeded_ms((Story){300, 200, 200, 100, 400, 0, 2, 0}), 100, 0);
}

TEST(a_shell_and_its_idle_helpers_cannot_take_a_serial_job_below_its_cpu_time) {
    assert_near(unimpeded_ms((Story){300, 100, 100, 98, 260, 0, 2, 0}), 98, 0.001);
}

TEST(queueing_behind_its_own_threads_is_the_targets_own) {
    /* A serial second, then a second of eight threads, on a quiet machine. */
    assert_near(unimpeded_ms((Story){2000, 3000, 3000, 1250, 6000, 1000, 0, 0}), 2000, 0);
}

TEST(work_that_was_not_seen_is_taken_to_have_queued_too) {
    assert_near(unimpeded_ms((Story){300, 100, 90, 45, 180, 0, 2, 0}), 100, 0.001);
    assert_near(unimpeded_ms((Story){300, 100, 0, 0, 0, 0, 2, 0}), 100, 0.001);
    assert_near(unimpeded_ms((Story){100, 100, 0, 0, 0, 100, 0, 0}), 100, 0);
}

TEST(a_chain_of_short_processes_is_serial_but_a_team_with_a_straggler_is_not) {
    assert_near(unimpeded_ms((Story){300, 100, 10, 5, 40, 0, 3, 0.9}), 95, 0.001);
    assert_near(unimpeded_ms((Story){300, 200, 200, 100, 200, 200, 1, 0.33}), 100, 0.001);
}

TEST(a_timed_part_loses_only_what_its_own_cpu_time_leaves_room_for) {
    const Contention whole = {
        .wall_ns = 30, .cpu_ns = 10, .cpus = 1, .seen_cpu_ns = 10, .seen_wait_ns = 20, .busiest_cpu_ns = 10};
    assert_int_equal(contention_lost_within_ns(&whole, 4, 4), 0);
    assert_int_equal(contention_lost_within_ns(&whole, 14, 4), 10);
}

/* Eight threads on a busy host of 64 CPUs, each of which stands queued whenever it does not run. */
static double unimpeded_under_ms(Quota quota, int64_t wall_ms, int64_t cpu_ms) {
    const Contention run = {.wall_ns = wall_ms * NS_PER_MS,
                            .cpu_ns = cpu_ms * NS_PER_MS,
                            .cpus = 64,
                            .quota = quota,
                            .seen_cpu_ns = cpu_ms * NS_PER_MS,
                            .seen_wait_ns = (8 * wall_ms - cpu_ms) * NS_PER_MS,
                            .busiest_cpu_ns = cpu_ms * NS_PER_MS / 8,
                            .has_ledger = true,
                            .tick_ns = 10 * NS_PER_MS,
                            .rivals_per_cpu = 1};
    return (double)(run.wall_ns - contention_lost_ns(&run)) / 1e6;
}

TEST(a_quota_is_the_jobs_own_limit) {
    const Quota two_cpus = {200 * NS_PER_MS, 100 * NS_PER_MS};
    assert_near(unimpeded_under_ms(two_cpus, 2000, 4000), 2000, 0);
    assert_near(unimpeded_under_ms(two_cpus, 5000, 4000), 2000, 0);
    assert_true(unimpeded_under_ms((Quota){0}, 2000, 4000) <= 500);
}

TEST(a_job_that_fits_in_one_period_never_meets_its_quota) {
    assert_near(unimpeded_under_ms((Quota){200 * NS_PER_MS, 100 * NS_PER_MS}, 90, 160),
                unimpeded_under_ms((Quota){0}, 90, 160), 0);
}

TEST(without_an_account_the_loss_is_unknown_and_not_zero) {
    Contention run = {.wall_ns = 30, .cpu_ns = 10, .cpus = 1};
    assert_near(contention_seconds(contention_lost_ns(&run)), 0, 0);
    run.is_unaccounted = true;
    assert_true(isnan(contention_seconds(contention_lost_ns(&run))));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quiet_run_loses_nothing),
        cmocka_unit_test(one_thread_loses_its_wait),
        cmocka_unit_test(sleep_is_the_targets_own_even_under_load),
        cmocka_unit_test(waits_summed_over_threads_stop_at_the_cpu_time_over_the_cpus),
        cmocka_unit_test(a_shell_and_its_idle_helpers_cannot_take_a_serial_job_below_its_cpu_time),
        cmocka_unit_test(queueing_behind_its_own_threads_is_the_targets_own),
        cmocka_unit_test(work_that_was_not_seen_is_taken_to_have_queued_too),
        cmocka_unit_test(a_chain_of_short_processes_is_serial_but_a_team_with_a_straggler_is_not),
        cmocka_unit_test(a_timed_part_loses_only_what_its_own_cpu_time_leaves_room_for),
        cmocka_unit_test(a_quota_is_the_jobs_own_limit),
        cmocka_unit_test(a_job_that_fits_in_one_period_never_meets_its_quota),
        cmocka_unit_test(without_an_account_the_loss_is_unknown_and_not_zero),
    };
    return cmocka_run_group_tests_name("contention", tests, NULL, NULL);
}
