#include "tests/unit.h"

#include "host/clock.h"
#include "host/supervisor/blame.h"

#include <signal.h>
#include <sys/wait.h>

typedef struct {
    const char *program;
    int64_t cpu_ms;
    int wait_status;
    bool has_value;
} Step;

/* The packaged simulators are larger than the rest. */
static int64_t page_faults_of(const char *program) {
    return strstr(program, "ngspice") || strstr(program, "ccx") ? 300 : 150;
}

enum { FAILS = W_EXITCODE(1, 0), IS_NOT_FOUND = W_EXITCODE(127, 0) };

static const char SCRIPT[] = "/usr/bin/bash";

/* The program that is blamed when `./run.sh {n}` takes those steps and ends well, or "". */
static const char *blamed(Pool *pool, int64_t script_cpu_ms, const Step *steps) {
    Process script = {
        .program = SCRIPT, .command = SCRIPT, .has_value = true, .cpu_ns = script_cpu_ms * NS_PER_MS};
    Process *first = NULL, **end = &first;
    for (; steps->program; steps++, end = &(*end)->next_ended) {
        *end = pool_alloc(pool, 1, sizeof **end);
        **end = (Process){.parent = &script,
                          .program = steps->program,
                          .command = steps->program,
                          .is_copy = steps->wait_status == IS_NOT_FOUND,
                          .has_value = steps->has_value,
                          .cpu_ns = steps->cpu_ms * NS_PER_MS,
                          .page_faults = page_faults_of(steps->program),
                          .wait_status = steps->wait_status};
    }
    *end = &script;
    LaunchResult result = {0};
    blame_find(first, &(LaunchRequest){0}, &result);
    return pool_copy(pool, result.culprit.command);
}

#define assert_blamed(program, script_cpu_ms, ...)                                                           \
    assert_string_equal(blamed(pool, script_cpu_ms, (Step[]){__VA_ARGS__, {0}}), program)

TEST(a_busy_script_excuses_nothing_that_it_runs) {
    for (int64_t script_ms = 1; script_ms <= 1000; script_ms *= 10) {
        assert_blamed("/job/solver", script_ms, {"/job/solver", 1, FAILS, false});
        assert_blamed("/usr/bin/ngspice", script_ms, {"/usr/bin/ngspice", 6, FAILS, false});
        assert_blamed(SCRIPT, script_ms, {SCRIPT, 0, IS_NOT_FOUND, false});
    }
}

TEST(a_tool_that_made_the_input_does_not_excuse_the_users_solver) {
    for (int64_t tool_ms = 1; tool_ms <= 1000; tool_ms *= 10)
        assert_blamed("/job/solver", 1, {"/usr/bin/python3", tool_ms, 0, true},
                      {"/job/solver", 1, FAILS, false}, {"/usr/bin/cat", 1, 0, false});
}

TEST(a_question_before_the_simulator_is_no_failure) {
    assert_blamed("", 1, {"/job/probe", 1, FAILS, false}, {"/usr/bin/ngspice", 50, 0, false});
    assert_blamed("", 1, {"/job/probe", 1, FAILS, false}, {"/job/solver", 50, 0, false});
    assert_blamed("", 100, {SCRIPT, 0, IS_NOT_FOUND, false}, {"/job/solver", 50, 0, false});
    assert_blamed("", 1, {"/usr/bin/lscpu", 15, FAILS, false}, {SCRIPT, 50, 0, true});
    assert_blamed("", 1, {SCRIPT, 0, IS_NOT_FOUND, false}, {SCRIPT, 1, 0, true});
}

TEST(a_tool_that_a_slow_host_delays_is_still_a_tool) {
    for (int64_t cpu_ms = 1; cpu_ms < 10; cpu_ms++) {
        assert_blamed("", cpu_ms, {"/job/solver", 1, 0, true}, {"/usr/bin/git", cpu_ms, FAILS, false});
        assert_blamed("/usr/bin/ccx", cpu_ms, {"/usr/bin/ccx", 1, FAILS, false},
                      {"/usr/bin/cat", cpu_ms, 0, false});
    }
}

TEST(a_lesser_step_after_the_simulator_is_no_failure) {
    assert_blamed("", 1, {"/job/solver", 50, 0, true}, {"/job/check", 1, FAILS, false});
    assert_blamed("", 1, {"/usr/bin/python3", 50, 0, true}, {"/usr/bin/gnuplot", 20, FAILS, false});
    assert_blamed("", 1, {"/usr/bin/python3", 50, 0, true}, {"/usr/sbin/sysctl", 1, FAILS, false});
    assert_blamed("", 1, {"/usr/bin/python3", 50, 0, true}, {"/job/server", 1, SIGTERM, false});
    assert_blamed("", 1, {"/usr/bin/python3", 50, 0, true}, {"/job/feeder", 1, SIGPIPE, false});
}

TEST(a_tool_for_files_may_work_for_long) {
    assert_blamed("", 1, {"/usr/bin/diff", 50, FAILS, false}, {"/job/solver", 1, 0, true},
                  {"/usr/bin/grep", 50, FAILS, true});
}

TEST(the_busiest_program_is_blamed_whatever_follows_it) {
    assert_blamed("/job/solver", 1, {"/job/solver", 1, FAILS, false}, {"/usr/bin/cp", 1, 0, true});
    assert_blamed("/usr/bin/ccx", 1, {"/usr/bin/ccx", 500, FAILS, false}, {"/usr/bin/python3", 50, 0, true});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_script_excuses_nothing_that_it_runs),
        cmocka_unit_test(a_tool_that_made_the_input_does_not_excuse_the_users_solver),
        cmocka_unit_test(a_question_before_the_simulator_is_no_failure),
        cmocka_unit_test(a_tool_that_a_slow_host_delays_is_still_a_tool),
        cmocka_unit_test(a_lesser_step_after_the_simulator_is_no_failure),
        cmocka_unit_test(a_tool_for_files_may_work_for_long),
        cmocka_unit_test(the_busiest_program_is_blamed_whatever_follows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
