/* The rules of the model, one system at a time. */
#include "systems/systems.h"
#include "tests/support.h"
#include "world/random.h"

#include <stdlib.h>

static int32_t *energy_of(World *world, uint32_t id) {
    return &world->foragers.energy[row_of(&world->foragers, id)];
}

static int32_t *size_of(World *world, uint32_t id) {
    return &world->foragers.size[row_of(&world->foragers, id)];
}

static void push(World *world, Input input) {
    EcoError error;
    assert_int_equal(world_push_input(world, input, &error), ECO_OK);
}

static void growth_is_slower_at_high_energy_and_stops_at_the_largest_size(void **state) {
    (void)state;
    World *world = create(sized(5, 0, 10));
    const int32_t energies[] = {1, FULL_ENERGY / 2, FULL_ENERGY, 50 * FULL_ENERGY, 1};
    for (uint32_t id = 0; id < 5; id++) {
        *energy_of(world, id) = energies[id];
        *size_of(world, id) = id == 4 ? LARGEST_SIZE - 1 : 1000;
    }
    run_system(&growth, world);
    assert_true(*size_of(world, 0) > *size_of(world, 1));
    assert_true(*size_of(world, 1) > *size_of(world, 2));
    assert_true(*size_of(world, 2) > 1000);
    assert_int_equal(*size_of(world, 3), *size_of(world, 2));
    assert_int_equal(*size_of(world, 4), LARGEST_SIZE);
    world_destroy(world);
}

static void moving_burns_energy_and_more_for_a_larger_body(void **state) {
    (void)state;
    int32_t burnt[2];
    for (int large = 0; large < 2; large++) {
        World *world = create(sized(1, 0, 10));
        const uint32_t x = world->foragers.x[0];
        *energy_of(world, 0) = 30000;
        *size_of(world, 0) = large * LARGEST_SIZE;
        run_system(&motion, world);
        assert_int_not_equal(world->foragers.x[0], x);
        burnt[large] = 30000 - *energy_of(world, 0);
        assert_int_equal(world->tally.burnt, burnt[large]);
        world_destroy(world);
    }
    assert_in_range(burnt[0], 1, burnt[1] - 1);
}

/* Three targets find one forager; returns the id of the one that it eats. */
static uint32_t eaten_among(const double across[3]) {
    World *world = create(sized(1, 3, 16));
    put(world, &world->foragers, 0, 8, 8);
    for (uint32_t id = 0; id < 3; id++)
        put(world, &world->targets, id, across[id], 8);
    const int32_t before = *energy_of(world, 0);
    run_system(&food_spawn, world);
    run_system(&next_event, world);
    run_system(&apply_eat, world);
    const uint8_t *eaten = world->scratch.eaten;
    assert_int_equal(eaten[0] + eaten[1] + eaten[2], 1);
    assert_int_equal(world->tally.meals, 1);
    assert_true(*energy_of(world, 0) > before);
    const uint32_t id = world->targets.id[eaten[1] + 2 * eaten[2]];
    world_destroy(world);
    return id;
}

static void a_forager_eats_only_the_nearest_target_and_ties_go_to_the_lower_id(void **state) {
    (void)state;
    assert_int_equal(eaten_among((double[]){9, 7.5, 8.25}), 2);
    assert_int_equal(eaten_among((double[]){9.5, 9, 7}), 1);
    assert_int_equal(eaten_among((double[]){9.5, 7, 9}), 1);
    assert_int_equal(eaten_among((double[]){8, 8, 8}), 0);
}

static void the_full_split_and_the_empty_die_but_only_cleanup_changes_rows(void **state) {
    (void)state;
    World *world = create(sized(5, 0, 10));
    const int32_t energies[] = {0, 1, FULL_ENERGY + 8, FULL_ENERGY - 1, FULL_ENERGY};
    for (uint32_t id = 0; id < 5; id++)
        *energy_of(world, id) = energies[id];
    run_system(&food_spawn, world);
    run_system(&apply_reproduce, world);
    run_system(&apply_starve, world);
    assert_int_equal(world->foragers.count, 5);
    run_system(&cleanup, world);
    assert_int_equal(world->foragers.count, 6);
    assert_int_equal(row_of(&world->foragers, 0), NO_ROW);
    const int32_t expected[] = {
        0, 1, FULL_ENERGY / 2 + 4, FULL_ENERGY - 1, FULL_ENERGY / 2, FULL_ENERGY / 2 + 4, FULL_ENERGY / 2};
    for (uint32_t id = 1; id < 7; id++)
        assert_int_equal(*energy_of(world, id), expected[id]);
    world_destroy(world);
}

static void births_are_not_capped_and_every_id_stays_unique(void **state) {
    (void)state;
    World *world = create(sized(3000, 10, 10));
    for (int tick = 0; tick < 4; tick++) {
        for (uint32_t row = 0; row < world->foragers.count; row++)
            world->foragers.energy[row] = 3 * FULL_ENERGY;
        run_ticks(world, 1);
    }
    static bool seen[48000];
    assert_int_equal(world->foragers.count, sizeof seen);
    for (uint32_t row = 0; row < sizeof seen; row++) {
        assert_in_range(world->foragers.id[row], 0, sizeof seen - 1);
        assert_false(seen[world->foragers.id[row]]);
        seen[world->foragers.id[row]] = true;
    }
    world_destroy(world);
}

static void running_out_of_ids_breaks_the_run(void **state) {
    (void)state;
    World *world = create(sized(1, 0, 10));
    world->next_forager_id = UINT32_MAX - 1;
    *energy_of(world, 0) = FULL_ENERGY;
    run_system(&food_spawn, world);
    run_system(&apply_reproduce, world);
    EcoError error;
    assert_int_equal(cleanup.run(world, &error), ECO_BROKEN);
    assert_mentions(&error, "ids");
    world_destroy(world);
}

static void exactly_the_eaten_targets_regrow_each_in_its_own_patch(void **state) {
    (void)state;
    enum { TARGETS = 6000 };
    static uint32_t x[TARGETS], y[TARGETS];
    World *world = create(sized(4000, TARGETS, 23));
    const Table *targets = &world->targets;
    const uint32_t patches = world->rules.patches;
    for (int tick = 0; tick < 20; tick++) {
        for (uint32_t row = 0; row < TARGETS; row++) {
            x[row] = targets->x[row];
            y[row] = targets->y[row];
        }
        run_ticks(world, 1);
        uint32_t moved = 0;
        for (uint32_t row = 0; row < TARGETS; row++) {
            moved += targets->x[row] != x[row] || targets->y[row] != y[row];
            assert_int_equal(scale_to(targets->x[row], patches), scale_to(x[row], patches));
            assert_int_equal(scale_to(targets->y[row], patches), scale_to(y[row], patches));
        }
        assert_in_range(moved, 1000, TARGETS);
        assert_int_equal(moved, world->tally.meals);
    }
    world_destroy(world);
}

static void a_drop_lands_within_the_radius_of_its_centre_across_the_seam(void **state) {
    (void)state;
    World *world = create(sized(0, 0, 16));
    push(world, (Input){INPUT_DROP, 5000, -16, 32});
    run_ticks(world, 1);
    assert_int_equal(world->targets.count, 5000);
    for (uint32_t row = 0; row < 5000; row++) {
        assert_in_range(labs((int32_t)world->targets.x[row]), 0, world->rules.radius);
        assert_in_range(labs((int32_t)world->targets.y[row]), 0, world->rules.radius);
    }
    world_destroy(world);
}

static void both_populations_follow_the_spawn_rate(void **state) {
    (void)state;
    World *world = create(sized(2000, 3000, 50));
    const uint32_t rates[] = {150, 50};
    for (int i = 0; i < 2; i++) {
        push(world, (Input){.kind = INPUT_RATE, .amount = rates[i]});
        run_ticks(world, 400);
        assert_in_range(world->foragers.count, 18 * rates[i], 22 * rates[i]);
        assert_in_range(world->targets.count, 29 * rates[i], 31 * rates[i]);
    }
    push(world, (Input){.kind = INPUT_RATE, .amount = 0});
    run_ticks(world, 200);
    assert_int_equal(world->foragers.count, 0);
    world_destroy(world);
}

static void a_full_queue_refuses_an_input(void **state) {
    (void)state;
    World *world = create(sized(1, 1, 10));
    push(world, (Input){.kind = INPUT_RATE, .amount = 200});
    for (int i = 1; i < MOST_INPUTS_A_TICK; i++)
        push(world, (Input){.kind = INPUT_DROP, .amount = 1});
    EcoError error;
    assert_int_equal(world_push_input(world, (Input){0}, &error), ECO_INVALID);
    run_ticks(world, 1);
    assert_int_equal(world->targets.count, 2 + MOST_INPUTS_A_TICK - 1);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growth_is_slower_at_high_energy_and_stops_at_the_largest_size),
        cmocka_unit_test(moving_burns_energy_and_more_for_a_larger_body),
        cmocka_unit_test(a_forager_eats_only_the_nearest_target_and_ties_go_to_the_lower_id),
        cmocka_unit_test(the_full_split_and_the_empty_die_but_only_cleanup_changes_rows),
        cmocka_unit_test(births_are_not_capped_and_every_id_stays_unique),
        cmocka_unit_test(running_out_of_ids_breaks_the_run),
        cmocka_unit_test(exactly_the_eaten_targets_regrow_each_in_its_own_patch),
        cmocka_unit_test(a_drop_lands_within_the_radius_of_its_centre_across_the_seam),
        cmocka_unit_test(both_populations_follow_the_spawn_rate),
        cmocka_unit_test(a_full_queue_refuses_an_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
