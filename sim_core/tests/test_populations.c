/* A sweep measures the size that it asked for only if the populations stay there. */
#include "tests/support.h"

#include <math.h>

static bool within_a_quarter(uint32_t count, double asked) {
    return fabs(count - asked) <= asked / 4;
}

/* Every window starts at reset, so what has happened by tick 2 has happened in all longer ones. */
static void assert_steady(double foragers, double targets, double side, uint32_t ticks) {
    Parameters parameters = sized(round(foragers), round(targets), side);
    parameters.value[PARAMETER_SEARCH] = SEARCH_ADAPTIVE; /* the same state as binned, sooner */
    World *world = create(parameters);
    const void *memory = world->memory;
    Tally sum = {0};
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        run_ticks(world, 1);
        sum.meals += world->tally.meals;
        sum.births += world->tally.births;
        sum.deaths += world->tally.deaths;
        const bool alive = tick < 2 || (sum.meals > 0 && sum.births > 0 && sum.deaths > 0);
        if (!alive || !within_a_quarter(world->foragers.count, foragers) ||
            !within_a_quarter(world->targets.count, targets))
            fail_msg("%g by %g in %g, tick %u: %u foragers, %u targets, %u meals, %u births, %u deaths",
                     foragers, targets, side, tick, world->foragers.count, world->targets.count, sum.meals,
                     sum.births, sum.deaths);
    }
    assert_ptr_equal(world->memory, memory);
    world_destroy(world);
}

static const double scales[] = {1e3, 1.5e3, 2e3, 3162, 5e3, 1e4, 3e4, 1e5, 3e5, 2e6};
enum { SCALES = sizeof scales / sizeof *scales, WINDOW = 16 };

static void growing_both_in_a_fixed_world(void **state) {
    (void)state;
    for (size_t i = 0; i < SCALES; i++) {
        assert_steady(0.4 * scales[i], 0.6 * scales[i], 50, WINDOW);
        assert_steady(0.4 * scales[i], 0.6 * scales[i], 100, WINDOW);
    }
}

static void growing_both_at_constant_density(void **state) {
    (void)state;
    for (size_t i = 0; i < SCALES; i++)
        assert_steady(0.4 * scales[i], 0.6 * scales[i], sqrt(scales[i] / 0.4), WINDOW);
}

static void growing_only_targets(void **state) {
    (void)state;
    for (size_t i = 0; i < SCALES; i++)
        assert_steady(4000, fmin(0.6 * scales[i], 1e6), 50, WINDOW);
}

static void the_grid_of_foragers_by_targets(void **state) {
    (void)state;
    for (int across = 0; across <= 4; across++) {
        for (int up = 0; up <= 4; up++)
            assert_steady(1000 * pow(400, across / 4.0), 1000 * pow(600, up / 4.0), 50, WINDOW);
    }
}

static void long_runs_at_the_extreme_ratios(void **state) {
    (void)state;
    assert_steady(400, 600, 100, 2000);
    assert_steady(4000, 600, 50, 1000);
    assert_steady(20000, 50, 50, 500);
    assert_steady(100, 60000, 16, 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growing_both_in_a_fixed_world),
        cmocka_unit_test(growing_both_at_constant_density),
        cmocka_unit_test(growing_only_targets),
        cmocka_unit_test(the_grid_of_foragers_by_targets),
        cmocka_unit_test(long_runs_at_the_extreme_ratios),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
