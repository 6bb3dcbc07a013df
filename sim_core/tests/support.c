#include "tests/support.h"

#include <string.h>

Parameters sized(double foragers, double targets, double side) {
    Parameters parameters = parameters_default();
    parameters.value[PARAMETER_FORAGERS] = foragers;
    parameters.value[PARAMETER_TARGETS] = targets;
    parameters.value[PARAMETER_WORLD] = side;
    return parameters;
}

World *create(Parameters parameters) {
    World *world;
    EcoError error;
    assert_int_equal(world_create(&parameters, vectors_widest(), &world, &error), ECO_OK);
    return world;
}

void run_system(const System *system, World *world) {
    EcoError error;
    assert_int_equal(system->run(world, &error), ECO_OK);
}

void run_ticks(World *world, uint32_t ticks) {
    const Schedule live = schedule_live();
    const System *failed;
    EcoError error;
    for (uint32_t i = 0; i < ticks; i++)
        assert_int_equal(schedule_tick(&live, world, NULL, &failed, &error), ECO_OK);
}

uint32_t row_of(const Table *table, uint32_t id) {
    for (uint32_t row = 0; row < table->count; row++) {
        if (table->id[row] == id)
            return row;
    }
    return NO_ROW;
}

void put(World *world, Table *table, uint32_t id, double x, double y) {
    const uint32_t row = row_of(table, id);
    table->x[row] = world_coordinate(world, x);
    table->y[row] = world_coordinate(world, y);
    world->targets_sorted = false;
}

void assert_mentions(const EcoError *error, const char *text) {
    if (!strstr(error->message, text))
        fail_msg("'%s' does not mention '%s'", error->message, text);
}
