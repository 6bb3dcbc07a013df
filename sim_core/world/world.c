#include "world/world.h"

#include "search/grid.h"
#include "search/sort.h"
#include "world/populate.h"

#include <math.h>
#include <stdlib.h>

/* Fewer, and a 3x3 scan of patches often has to be widened; more, and it meets too many. */
static const double FEWEST_FORAGERS_A_PATCH = 1.9;

static void lay_out_grids(Rules *rules, double radius) {
    rules->radius = (uint32_t)fmin(radius / rules->side * 0x1p32, UINT32_MAX);
    rules->reach = length_squared(rules->radius);
    /* Wider cells find the same foragers, so an empty world need not pay for its area. */
    const double affordable = sqrt((double)rules->foragers + rules->targets);
    rules->cells = (uint32_t)fmax(1, fmin(0x1p32 / fmax(rules->radius, 1), affordable));
    const double cuts = sqrt(rules->foragers / FEWEST_FORAGERS_A_PATCH) / rules->cells;
    rules->patches = rules->cells * (uint32_t)fmax(1, cuts);
}

static Rules rules_from(const Parameters *parameters, Vectors vectors) {
    const double *value = parameters->value;
    Rules rules = {.foragers = (uint32_t)value[PARAMETER_FORAGERS],
                   .targets = (uint32_t)value[PARAMETER_TARGETS],
                   .threads = (uint32_t)value[PARAMETER_THREADS],
                   .seed = (uint64_t)value[PARAMETER_SEED],
                   .side = value[PARAMETER_WORLD],
                   .search = (Search)value[PARAMETER_SEARCH],
                   .layout = (Layout)value[PARAMETER_LAYOUT],
                   .vectors = vectors};
    lay_out_grids(&rules, value[PARAMETER_RADIUS]);
    return rules;
}

EcoStatus world_create(const Parameters *parameters, Vectors vectors, World **world, EcoError *error) {
    *world = NULL;
    World *made = calloc(1, sizeof *made);
    if (!made)
        return eco_fail(error, ECO_OUT_OF_MEMORY, "out of memory");
    made->rules = rules_from(parameters, vectors);
    const EcoStatus status = world_reserve(made, made->rules.foragers + 1, made->rules.targets + 1, error);
    if (status != ECO_OK) {
        free(made);
        return status;
    }
    world_reset(made);
    *world = made;
    return ECO_OK;
}

void world_destroy(World *world) {
    if (world)
        free(world->memory);
    free(world);
}

void world_reset(World *world) {
    world->tick = 0;
    world->step_microseconds = DEFAULT_STEP_MICROSECONDS;
    world->rate_percent = 100;
    world->input_count = 0;
    world->tally = (Tally){0};
    populate(world);
    /* Sorted now, the tables cost the first tick what they cost any other. */
    world->targets_sorted = false;
    sort_tables(world);
}

EcoStatus world_push_input(World *world, Input input, EcoError *error) {
    if (world->input_count == MOST_INPUTS_A_TICK)
        return eco_fail(error, ECO_INVALID, "one tick takes at most %d inputs", MOST_INPUTS_A_TICK);
    world->inputs[world->input_count++] = input;
    return ECO_OK;
}

uint32_t world_coordinate(const World *world, double position) {
    const double side = world->rules.side;
    return (uint32_t)(int64_t)(fmod(position, side) / side * 0x1p32);
}
