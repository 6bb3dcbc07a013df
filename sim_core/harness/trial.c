#include "harness/trial.h"

static EcoStatus run_ticks(Trial *trial, World *world, const System **failed, EcoError *error) {
    const Script *script = &trial->script;
    EcoStatus status = schedule_begin(&trial->schedule, world, &trial->observer, error);
    uint32_t cue = 0;
    for (uint32_t tick = 1; tick <= parameters_ticks(&trial->parameters) && status == ECO_OK; tick++) {
        for (; cue < script->count && script->cues[cue].tick == tick && status == ECO_OK; cue++)
            status = world_push_input(world, script->cues[cue].input, error);
        if (status == ECO_OK)
            status = schedule_tick(&trial->schedule, world, &trial->observer, failed, error);
    }
    return status;
}

EcoStatus trial_run(Trial *trial, Outcome *outcome, EcoError *error) {
    World *world;
    *outcome = (Outcome){0};
    EcoStatus status = world_create(&trial->parameters, trial->vectors, &world, error);
    if (status != ECO_OK)
        return status;
    const System *failed = NULL;
    status = run_ticks(trial, world, &failed, error);
    *outcome = (Outcome){failed, world->tick, world->foragers.count, world->targets.count, world_hash(world)};
    observer_release(&trial->observer);
    world_destroy(world);
    return status;
}
