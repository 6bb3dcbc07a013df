/* The ecosystem as a simsweep plug-in. To sweep a simulator of your own, copy this file: it is three
 * tables and a few calls into the library. The parameter table is in world/parameters.c. */
#include "systems/systems.h"

#include <simsweep/plugin.h>
#include <stdio.h>
#include <string.h>

/* The host wants a status, and the reason on stderr. */
static int report(EcoStatus status, const EcoError *error) {
    if (status == ECO_OK)
        return SIMSWEEP_OK;
    fprintf(stderr, "ecosystem: %s\n", error->message);
    return status == ECO_OUT_OF_MEMORY ? SIMSWEEP_OUT_OF_MEMORY : SIMSWEEP_FAILED;
}

static int create(const double *values, void **state) {
    Parameters parameters;
    memcpy(parameters.value, values, sizeof parameters.value);
    World *world;
    EcoError error;
    const EcoStatus status = world_create(&parameters, vectors_widest(), &world, &error);
    *state = world;
    return report(status, &error);
}

static void destroy(void *state) {
    world_destroy(state);
}

static int reset(void *state) {
    world_reset(state);
    return SIMSWEEP_OK;
}

static uint64_t hash(void *state) {
    return world_hash(state);
}

static uint64_t working_set_bytes(void *state) {
    return world_working_set_bytes(state);
}

/* The host times each system apart, so each needs an entry point of its own. */
#define ADAPT(system)                                                                                        \
    static int run_##system(void *state) {                                                                   \
        EcoError error;                                                                                      \
        return report((system).run(state, &error), &error);                                                  \
    }

ADAPT(food_spawn)
ADAPT(motion)
ADAPT(next_event)
ADAPT(apply_eat)
ADAPT(growth)
ADAPT(apply_reproduce)
ADAPT(apply_starve)
ADAPT(cleanup)

static const simsweep_system systems[] = {
    {"food_spawn", "decides how much food grows, and how rich it is", run_food_spawn},
    {"motion", "moves the foragers, which burns energy", run_motion},
    {"next_event", "finds each target's nearest forager", run_next_event},
    {"apply_eat", "feeds each forager the nearest target that found it", run_apply_eat},
    {"growth", "grows the foragers", run_growth},
    {"apply_reproduce", "splits the full foragers", run_apply_reproduce},
    {"apply_starve", "marks the empty foragers as dead", run_apply_starve},
    {"cleanup", "adds and removes rows", run_cleanup},
    {NULL, NULL, NULL},
};

static double read_density(void *state) {
    return world_density(state);
}

static double read_in_reach(void *state) {
    return world_in_reach(state);
}

/* Probes describe the workload, never the method: they read the same for every search. */
static const simsweep_probe probes[] = {
    {"density", "foragers to the unit of area", read_density},
    {"in_reach", "the mean number of foragers within radius of a target", read_in_reach},
    {NULL, NULL, NULL},
};

const simsweep_plugin *simsweep_describe(void) {
    static const simsweep_plugin plugin = {
        .abi_major = SIMSWEEP_ABI_MAJOR,
        .struct_size = sizeof plugin,
        .name = "ecosystem",
        .help = "foragers that move, eat, split and starve on a torus",
        .parameters = parameter_table,
        .systems = systems,
        .probes = probes,
        .create = create,
        .destroy = destroy,
        .reset = reset,
        .hash = hash,
        .working_set_bytes = working_set_bytes,
    };
    return &plugin;
}
