#include "tests/unit.h"

#include "target/process.h"

#include <stdlib.h>

static const char *environment_for(Pool *pool, const char *configured, bool is_contended) {
    Program program = {0};
    if (configured)
        names_add(pool, &program.environment, configured);
    Attempt attempt = PLAIN_ATTEMPT;
    attempt.is_contended = is_contended;
    process_limit(pool, &program, &(Topology){0}, 0, NAN, attempt);
    return names_join(pool, &program.environment, " ");
}

TEST(spinning_is_forbidden_only_on_a_busy_machine_and_only_if_the_user_has_not_chosen) {
    unsetenv("OMP_WAIT_POLICY");
    unsetenv("OMPI_MCA_mpi_yield_when_idle");
    assert_string_equal(environment_for(pool, NULL, true),
                        "OMP_WAIT_POLICY=passive OMPI_MCA_mpi_yield_when_idle=1");
    assert_string_equal(environment_for(pool, NULL, false), "");
    setenv("OMPI_MCA_mpi_yield_when_idle", "0", 1);
    assert_string_equal(environment_for(pool, "OMP_WAIT_POLICY=active", true), "OMP_WAIT_POLICY=active");
    setenv("OMP_WAIT_POLICY", "active", 1);
    assert_string_equal(environment_for(pool, NULL, true), "");
}

static const char *chosen(Pool *pool, size_t count, size_t turn) {
    /* Three cores, whose second hardware threads are 4, 5 and 6. */
    unsigned preferred[] = {2, 0, 1, 6, 4, 5};
    const CpuMask mask =
        topology_choose(&(Topology){.preferred = preferred, .count = 6, .leading_count = 3}, count, turn);
    return topology_list(pool, &mask);
}

TEST(pinning_takes_whole_cores_first_and_moves_on_each_turn) {
    assert_string_equal(chosen(pool, 1, 0), "2");
    assert_string_equal(chosen(pool, 1, 1), "0");
    assert_string_equal(chosen(pool, 1, 3), "2");
    assert_string_equal(chosen(pool, 2, 1), "1-2");
    assert_string_equal(chosen(pool, 4, 1), "0-2,6");
    assert_string_equal(chosen(pool, 99, 0), "0-2,4-6");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spinning_is_forbidden_only_on_a_busy_machine_and_only_if_the_user_has_not_chosen),
        cmocka_unit_test(pinning_takes_whole_cores_first_and_moves_on_each_turn),
    };
    return cmocka_run_group_tests_name("process", tests, NULL, NULL);
}
