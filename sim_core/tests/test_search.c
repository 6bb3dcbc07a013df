/* Every search, width and thread count finds the same foragers and reaches the same state. */
#include "harness/scenario.h"
#include "search/nearest.h"
#include "search/sort.h"
#include "tests/support.h"
#include "world/random.h"

#include <math.h>

/* Foragers are given in order of id; the target is at (x, y) in a world of 16. */
static void assert_nearest(double x, double y, const double (*foragers)[2], uint32_t count, uint32_t id) {
    for (Search search = 0; search < SEARCH_COUNT; search++) {
        Parameters parameters = sized(200, 1, 16);
        parameters.value[PARAMETER_SEARCH] = search;
        World *world = create(parameters);
        for (uint32_t i = 0; i < 200; i++)
            put(world, &world->foragers, i, i < count ? foragers[i][0] : x + 8,
                i < count ? foragers[i][1] : y);
        put(world, &world->targets, 0, x, y);
        run_system(&next_event, world);
        assert_int_equal(world->scratch.nearest[0], row_of(&world->foragers, id));
        world_destroy(world);
    }
}

static void worked_examples(void **state) {
    (void)state;
    assert_nearest(5, 5, (const double[][2]){{6, 6}, {5, 3.75}, {3.5, 5}}, 3, 1);
    assert_nearest(0.25, 0.25, (const double[][2]){{1.5, 0.25}, {15.75, 15.75}}, 2, 1); /* round a corner */
    assert_nearest(5, 5, (const double[][2]){{5, 6.5}, {5, 3.5}, {3.5, 5}}, 3, 0);      /* a tie, met last */
    assert_nearest(5, 5, (const double[][2]){{5, 3.5}, {5, 6.5}, {3.5, 5}}, 3, 0);      /* and met first */
    assert_nearest(5, 5, (const double[][2]){{6.999, 5}}, 1, 0);
    assert_nearest(5, 5, (const double[][2]){{7, 5}, {6.5, 6.5}}, 2, NO_ROW); /* on and past the radius */
}

static double torus_distance(const World *world, uint32_t target, uint32_t forager) {
    const double across = fabs((double)world->targets.x[target] - world->foragers.x[forager]) * 0x1p-32;
    const double up = fabs((double)world->targets.y[target] - world->foragers.y[forager]) * 0x1p-32;
    return hypot(fmin(across, 1 - across), fmin(up, 1 - up)) * world->rules.side;
}

static void the_oracle_agrees_with_plain_geometry(void **state) {
    (void)state;
    World *world = create(sized(300, 500, 50));
    for (uint32_t target = 0; target < 500; target++) {
        double best = 2;
        uint32_t nearest = NO_ROW;
        for (uint32_t row = 0; row < 300; row++) {
            const double distance = torus_distance(world, target, row);
            nearest = distance < best ? row : nearest;
            best = fmin(best, distance);
        }
        assert_int_equal(match_brute(world, target).row, nearest);
    }
    world_destroy(world);
}

static void sorting_gives_an_ordered_permutation_and_its_index(void **state) {
    (void)state;
    for (uint32_t threads = 1; threads <= 5; threads += 2) {
        Parameters parameters = sized(3 * BLOCK_ROWS + 1, 0, 60);
        parameters.value[PARAMETER_SEARCH] = SEARCH_BRUTE; /* which leaves the rows in random order */
        parameters.value[PARAMETER_THREADS] = threads;
        World *world = create(parameters);
        const Table *table = &world->foragers;
        const uint64_t before = world_hash(world);
        const uint32_t side = world->rules.cells, *start = world->scratch.square_start;
        sort_table(world, &world->foragers, &world->scratch.foragers, side);
        assert_int_equal(world_hash(world), before);
        assert_int_equal(start[0], 0);
        assert_int_equal(start[side * side], table->count);
        for (uint32_t square = 0; square < side * side; square++) {
            for (uint32_t row = start[square]; row < start[square + 1]; row++)
                assert_int_equal(scale_to(table->y[row], side) * side + scale_to(table->x[row], side),
                                 square);
        }
        world_destroy(world);
    }
}

static void assert_scenario_holds(const Scenario *scenario) {
    const System *failed;
    EcoError error;
    if (scenario_run(scenario, &failed, &error) != ECO_OK) {
        scenario_write_flags(scenario, stderr);
        fail_msg("%s", error.message);
    }
}

/* Large enough for several blocks, for crowded squares and for a deep tree. */
static void every_layout_holds_when_crowded(void **state) {
    (void)state;
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        for (uint32_t frozen = 0; frozen < 2; frozen++) {
            Scenario scenario = {sized(9000, 700, 30), NULL, frozen, {{1, {.kind = INPUT_STEP}}}};
            scenario.parameters.value[PARAMETER_LAYOUT] = layout;
            scenario.parameters.value[PARAMETER_THREADS] = 3;
            scenario.parameters.value[PARAMETER_TICKS] = 2;
            assert_scenario_holds(&scenario);
        }
    }
}

static void the_extremes_of_world_and_radius_hold(void **state) {
    (void)state;
    const simsweep_parameter *side = &parameter_table[PARAMETER_WORLD];
    const double sides[] = {side->minimum, 1, 4, 6, side->maximum}, radii[] = {0, 1e-9, 2, 1e6};
    for (size_t i = 0; i < 5 * 4; i++) {
        Scenario scenario = {.parameters = sized(90, 70, sides[i % 5])};
        scenario.parameters.value[PARAMETER_RADIUS] = radii[i / 5];
        assert_scenario_holds(&scenario);
    }
}

static void the_tree_picks_the_lowest_id_from_a_heap_on_one_spot(void **state) {
    (void)state;
    Parameters parameters = sized(5000, 1, 16);
    parameters.value[PARAMETER_SEARCH] = SEARCH_ADAPTIVE;
    World *world = create(parameters);
    for (uint32_t row = 0; row < 5000; row++)
        world->foragers.x[row] = world->foragers.y[row] = world_coordinate(world, 3);
    put(world, &world->foragers, 0, 9, 9);
    put(world, &world->targets, 0, 4, 3);
    run_system(&next_event, world);
    assert_int_equal(world->scratch.nearest[0], row_of(&world->foragers, 1));
    world_destroy(world);
}

static void keep_bits(Table *table, uint32_t kept) {
    for (uint32_t row = 0; row < table->count; row++) {
        table->x[row] &= kept;
        table->y[row] &= kept;
    }
}

/* Dense enough for runs and tiles. On a coarse lattice, ties and near ties fall both within runs and across.
 */
static void dense_worlds_match_the_oracle_at_every_width(void **state) {
    (void)state;
    for (uint32_t trial = 0; trial < 24; trial++) {
        const uint32_t kept = trial % 4 < 2 ? UINT32_MAX : UINT32_MAX << 24 | 3;
        Parameters parameters = sized(4000, 600, (const double[]){3, 5, 12}[trial % 3]);
        parameters.value[PARAMETER_SEARCH] = trial % 2 ? SEARCH_ADAPTIVE : SEARCH_BINNED;
        parameters.value[PARAMETER_LAYOUT] = trial < 12 ? LAYOUT_UNIFORM : LAYOUT_CLUMPED;
        parameters.value[PARAMETER_SEED] = trial;
        for (Vectors vectors = 0; vectors <= vectors_widest(); vectors++) {
            World *world;
            EcoError error;
            assert_int_equal(world_create(&parameters, vectors, &world, &error), ECO_OK);
            keep_bits(&world->foragers, kept);
            keep_bits(&world->targets, kept);
            world->targets_sorted = false;
            run_system(&next_event, world);
            for (uint32_t target = 0; target < world->targets.count; target++) {
                const Match match = match_brute(world, target);
                assert_int_equal(world->scratch.nearest[target], match.row);
                assert_true(world->scratch.distance[target] == match.distance);
            }
            world_destroy(world);
        }
    }
}

/* The golden hash pins the model on every processor and compiler. */
static void one_hash_for_every_search_width_and_thread_count(void **state) {
    (void)state;
    for (Search search = 0; search < SEARCH_COUNT; search++) {
        for (Vectors vectors = 0; vectors <= vectors_widest(); vectors++) {
            Parameters parameters = sized(4500, 4500, 40);
            parameters.value[PARAMETER_SEARCH] = search;
            parameters.value[PARAMETER_THREADS] = 1 + ((unsigned)search + vectors) % 3;
            World *world;
            EcoError error;
            assert_int_equal(world_create(&parameters, vectors, &world, &error), ECO_OK);
            run_ticks(world, 6);
            assert_int_equal(world_hash(world), 0x1bcfaa38441a37c0);
            world_destroy(world);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worked_examples),
        cmocka_unit_test(the_oracle_agrees_with_plain_geometry),
        cmocka_unit_test(sorting_gives_an_ordered_permutation_and_its_index),
        cmocka_unit_test(every_layout_holds_when_crowded),
        cmocka_unit_test(the_extremes_of_world_and_radius_hold),
        cmocka_unit_test(the_tree_picks_the_lowest_id_from_a_heap_on_one_spot),
        cmocka_unit_test(dense_worlds_match_the_oracle_at_every_width),
        cmocka_unit_test(one_hash_for_every_search_width_and_thread_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
