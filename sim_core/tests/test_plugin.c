/* The adapter, called as the host calls it. */
#include "tests/support.h"

#include <math.h>
#include <sys/resource.h>

static void *start(Parameters parameters) {
    void *world = NULL;
    assert_int_equal(simsweep_describe()->create(parameters.value, &world), SIMSWEEP_OK);
    return world;
}

static void tick(void *world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        for (const simsweep_system *system = simsweep_describe()->systems; system->name; system++)
            assert_int_equal(system->run(world), SIMSWEEP_OK);
    }
}

static void its_systems_are_the_live_list(void **state) {
    (void)state;
    const simsweep_plugin *plugin = simsweep_describe();
    const Schedule live = schedule_live();
    size_t i = 0;
    for (; live.systems[i]; i++)
        assert_string_equal(plugin->systems[i].name, live.systems[i]->name);
    assert_null(plugin->systems[i].name);

    World *adapted = start(parameters_default()), *direct = create(parameters_default());
    tick(adapted, 3);
    run_ticks(direct, 3);
    assert_int_equal(plugin->hash(adapted), world_hash(direct));
    assert_in_range(plugin->working_set_bytes(adapted), 10000 * 12, adapted->memory_bytes);
    plugin->destroy(adapted);
    world_destroy(direct);
}

static void reset_restores_the_start_and_the_same_future(void **state) {
    (void)state;
    const simsweep_plugin *plugin = simsweep_describe();
    void *world = start(parameters_default());
    const uint64_t first = plugin->hash(world);
    tick(world, 5);
    const uint64_t later = plugin->hash(world);
    assert_int_not_equal(later, first);
    EcoError error;
    assert_int_equal(world_push_input(world, (Input){.kind = INPUT_RATE, .amount = 400}, &error), ECO_OK);
    tick(world, 10);
    assert_int_equal(plugin->reset(world), SIMSWEEP_OK);
    assert_int_equal(plugin->hash(world), first);
    tick(world, 5);
    assert_int_equal(plugin->hash(world), later);
    plugin->destroy(world);
}

static void probes_match_geometry_and_ignore_the_search(void **state) {
    (void)state;
    const simsweep_plugin *plugin = simsweep_describe();
    double in_reach[SEARCH_COUNT];
    uint64_t hashes[SEARCH_COUNT];
    for (Search search = 0; search < SEARCH_COUNT; search++) {
        Parameters parameters = sized(5000, 5000, 25);
        parameters.value[PARAMETER_SEARCH] = search;
        parameters.value[PARAMETER_THREADS] = 1 + search;
        void *world = start(parameters);
        assert_true(plugin->probes[0].read(world) == 8);
        tick(world, 1);
        in_reach[search] = plugin->probes[1].read(world);
        assert_true(fabs(in_reach[search] / (8 * M_PI * 2 * 2) - 1) < 0.03);
        assert_true(in_reach[search] == in_reach[0]);
        tick(world, 1);
        hashes[search] = plugin->hash(world);
        assert_int_equal(hashes[search], hashes[0]);
        plugin->destroy(world);
    }
}

static void in_reach_is_unknown_without_targets(void **state) {
    (void)state;
    void *world = start(sized(10, 0, 10));
    assert_true(isnan(simsweep_describe()->probes[1].read(world)));
    simsweep_describe()->destroy(world);
}

static void a_failed_allocation_is_out_of_memory(void **state) {
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    skip(); /* the sanitizer cannot run in a small address space */
#endif
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_AS, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, usual.rlim_max}), 0);
    const Parameters huge = sized(MOST_ENTITIES, MOST_ENTITIES, 100);
    void *world = NULL;
    const int status = simsweep_describe()->create(huge.value, &world);
    assert_int_equal(setrlimit(RLIMIT_AS, &usual), 0);
    assert_int_equal(status, SIMSWEEP_OUT_OF_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_systems_are_the_live_list),
        cmocka_unit_test(reset_restores_the_start_and_the_same_future),
        cmocka_unit_test(probes_match_geometry_and_ignore_the_search),
        cmocka_unit_test(in_reach_is_unknown_without_targets),
        cmocka_unit_test(a_failed_allocation_is_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
