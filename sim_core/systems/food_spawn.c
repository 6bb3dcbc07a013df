/* The policy that closes the loop. It keeps the stock of targets at its goal, and sets the energy
 * in this tick's food so that the foragers tend to theirs. Births and deaths are never capped. */
#include "systems/systems.h"

/* One percent too few foragers makes the harvest this many percent richer. */
enum { FEEDBACK = 4 };

static void sow(Season *season, Sowing sowing) {
    season->sowings[season->sowing_count++] = sowing;
}

static void take_inputs(World *world) {
    const uint32_t width = world->rules.radius > INT32_MAX ? UINT32_MAX : 2 * world->rules.radius;
    for (uint32_t i = 0; i < world->input_count; i++) {
        const Input *input = &world->inputs[i];
        if (input->kind == INPUT_STEP)
            world->step_microseconds = input->amount;
        else if (input->kind == INPUT_RATE)
            world->rate_percent = input->amount;
        else
            sow(&world->season,
                (Sowing){world_coordinate(world, input->x) - width / 2,
                         world_coordinate(world, input->y) - width / 2, width, input->amount});
    }
    world->input_count = 0;
}

static uint32_t goal(const World *world, uint32_t asked) {
    return (uint32_t)((uint64_t)asked * world->rate_percent / 100);
}

static void plan_stock(World *world) {
    const uint32_t wanted = goal(world, world->rules.targets), stock = world->targets.count;
    if (stock < wanted)
        sow(&world->season, (Sowing){0, 0, UINT32_MAX, wanted - stock});
    world->season.withering =
        stock > wanted ? (uint32_t)((uint64_t)UINT32_MAX * (stock - wanted) / stock) : 0;
}

static void plan_harvest(World *world) {
    const int64_t wanted = goal(world, world->rules.foragers);
    const int64_t rations = wanted + FEEDBACK * (wanted - world->foragers.count);
    const int64_t ration = (int64_t)TYPICAL_BURN * world->step_microseconds / 1000000;
    world->season.harvest = rations > 0 ? rations * ration : 0;
}

static EcoStatus run(World *world, EcoError *error) {
    (void)error;
    world->tally = (Tally){0};
    world->season.sowing_count = 0;
    take_inputs(world);
    plan_stock(world);
    plan_harvest(world);
    return ECO_OK;
}

const System food_spawn = {"food_spawn", .reads = DATA_ROWS | DATA_INPUTS,
                           .writes = DATA_INPUTS | DATA_SEASON, .run = run};
