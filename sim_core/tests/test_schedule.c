/* The scheduler's rules, and whether the systems' declarations are true. */
#include "harness/faults.h"
#include "systems/observer.h"
#include "tests/support.h"
#include "world/random.h"

static void assert_refused(Schedule schedule, const char *reason) {
    EcoError error;
    assert_int_equal(schedule_validate(&schedule, &error), ECO_INVALID);
    assert_mentions(&error, reason);
}

static Schedule swapped(size_t a, size_t b) {
    Schedule schedule = schedule_live();
    const System *kept = schedule.systems[a];
    schedule.systems[a] = schedule.systems[b];
    schedule.systems[b] = kept;
    return schedule;
}

static void a_live_list_has_no_checks_and_a_test_list_only_adds_them(void **state) {
    (void)state;
    const Schedule live = schedule_live();
    Schedule test = live;
    schedule_add_tests(&test);
    for (size_t i = 0; test.systems[i]; i++) {
        assert_int_equal(test.systems[i]->check != NULL, live.systems[i] == NULL);
        assert_true(!live.systems[i] || live.systems[i] == test.systems[i]);
    }
    EcoError error;
    assert_int_equal(schedule_validate(&live, &error), ECO_OK);
    assert_int_equal(schedule_validate(&test, &error), ECO_OK);
}

static void an_order_that_contradicts_the_declarations_is_refused(void **state) {
    (void)state;
    assert_refused(swapped(0, 1), "motion reads the season, which no earlier system writes");
    assert_refused(swapped(1, 2), "apply_eat reads matches, but positions changed after next_event");
    assert_refused(swapped(2, 3), "apply_eat reads matches, which no earlier system writes");
    assert_refused(swapped(3, 5), "cleanup reads births, but energy changed after apply_reproduce");
    assert_refused(swapped(6, 7), "cleanup reads deaths");
    assert_refused((Schedule){{&apply_starve}}, "apply_starve writes deaths, which no later system reads");
    Schedule twice = schedule_live();
    schedule_add(&twice, &cleanup, NULL);
    assert_refused(twice, "rows changed");
}

static void a_check_that_writes_or_comes_too_early_is_refused(void **state) {
    (void)state;
    System meddler = check_energy_balance;
    meddler.writes = DATA_ENERGY;
    Schedule writing = schedule_live(), early = schedule_live();
    schedule_add(&writing, &meddler, NULL);
    assert_refused(writing, "check_energy_balance is a check, so it may not write");
    schedule_add(&early, &check_population_bounded, &apply_starve);
    assert_refused(early, "check_population_bounded checks rows, which a later system changes");
}

static uint64_t digest(const Table *table, const void *column) {
    uint64_t sum = 0;
    for (uint32_t row = 0; row < table->count; row++)
        sum += random_draw(table->id[row], ((const uint32_t *)column)[row]);
    return sum;
}

enum { STATE_PARTS = 5 };

/* In the order of the bits of Data. */
static void digest_state(const World *world, uint64_t parts[STATE_PARTS]) {
    const Table *foragers = &world->foragers, *targets = &world->targets;
    parts[0] = digest(foragers, foragers->id) + digest(targets, targets->id);
    parts[1] = digest(foragers, foragers->x) + digest(foragers, foragers->y) + digest(targets, targets->x) +
               digest(targets, targets->y);
    parts[2] = digest(foragers, foragers->energy);
    parts[3] = digest(foragers, foragers->size);
    parts[4] = world->input_count + world->step_microseconds + world->rate_percent;
}

static void each_system_changes_exactly_the_state_that_it_declares(void **state) {
    (void)state;
    World *world = create(parameters_default());
    EcoError error;
    assert_int_equal(world_push_input(world, (Input){.kind = INPUT_RATE, .amount = 110}, &error), ECO_OK);
    const Schedule live = schedule_live();
    for (size_t i = 0; live.systems[i]; i++) {
        uint64_t before[STATE_PARTS], after[STATE_PARTS];
        digest_state(world, before);
        run_system(live.systems[i], world);
        digest_state(world, after);
        unsigned changed = 0;
        for (unsigned part = 0; part < STATE_PARTS; part++)
            changed |= (unsigned)(before[part] != after[part]) << part;
        assert_int_equal(changed, live.systems[i]->writes & DATA_STATE);
    }
    world_destroy(world);
}

static void every_check_of_a_test_run_has_a_fault(void **state) {
    (void)state;
    Schedule checks = {0};
    schedule_add_tests(&checks);
    for (size_t i = 0; checks.systems[i]; i++) {
        bool covered = checks.systems[i] == &inspect;
        for (size_t fault = 0; fault < FAULT_COUNT; fault++)
            covered |= faults[fault].caught_by == checks.systems[i];
        assert_true(covered);
    }
}

static void twice_the_population_holds_and_one_more_does_not(void **state) {
    (void)state;
    World world = {.rules.foragers = 50, .foragers.count = 100};
    EcoError error;
    assert_int_equal(check_population_bounded.check(&world, NULL, &error), ECO_OK);
    world.foragers.count++;
    assert_int_equal(check_population_bounded.check(&world, NULL, &error), ECO_VIOLATED);
}

static void a_step_is_measured_the_short_way_round(void **state) {
    (void)state;
    const System *check = &check_no_creature_moves_too_far;
    World *world = create(sized(1, 0, 10));
    Observer observer = {0};
    EcoError error;
    put(world, &world->foragers, 0, 9.95, 5);
    assert_int_equal(check->begin(world, &observer, &error), ECO_OK);
    put(world, &world->foragers, 0, 0.049, 5);
    assert_int_equal(check->check(world, &observer, &error), ECO_OK);
    put(world, &world->foragers, 0, 0.049, 4.899);
    assert_int_equal(check->check(world, &observer, &error), ECO_VIOLATED);
    observer_release(&observer);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_live_list_has_no_checks_and_a_test_list_only_adds_them),
        cmocka_unit_test(an_order_that_contradicts_the_declarations_is_refused),
        cmocka_unit_test(a_check_that_writes_or_comes_too_early_is_refused),
        cmocka_unit_test(each_system_changes_exactly_the_state_that_it_declares),
        cmocka_unit_test(every_check_of_a_test_run_has_a_fault),
        cmocka_unit_test(twice_the_population_holds_and_one_more_does_not),
        cmocka_unit_test(a_step_is_measured_the_short_way_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
