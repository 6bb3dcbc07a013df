/* A simsweep plug-in to start from: particles that drift in a box, and count their close neighbours.
 * It compiles as C and as C++. Replace the state and the systems with calls into your own simulator. */
#include <simsweep/plugin.h>

#include <stdlib.h>

typedef struct {
    double x, speed;
} Particle;

typedef struct {
    Particle *particles;
    size_t count;
    double box;
    uint64_t close_pairs;
} World;

/* Parameters. create receives their values in this order. */
enum { PARTICLES, BOX, SEED };

static const simsweep_parameter parameters[] = {
    /* name, help, kind, role, initial value, minimum, maximum, words */
    {"particles", "How many particles.", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 1000, 1, 1e9, NULL},
    {"box", "The length of the box.", SIMSWEEP_REAL, SIMSWEEP_WORKLOAD, 100, 1, 1e9, NULL},
    {"seed", "Chooses the starting state.", SIMSWEEP_INTEGER, SIMSWEEP_SETTING, 1, 0, 1e9, NULL},
    {NULL, NULL, 0, 0, 0, 0, 0, NULL},
};

static double next_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) / 9007199254740992.0;
}

/* Untimed. The same values must give the same state, so that every repetition does the same work. */
static int create(const double *values, void **state) {
    World *world = (World *)calloc(1, sizeof *world);
    Particle *particles = (Particle *)calloc((size_t)values[PARTICLES], sizeof *particles);
    if (!world || !particles) {
        free(world);
        free(particles);
        return SIMSWEEP_OUT_OF_MEMORY;
    }
    world->particles = particles;
    world->count = (size_t)values[PARTICLES];
    world->box = values[BOX];
    uint64_t seed = (uint64_t)values[SEED];
    for (size_t i = 0; i < world->count; i++) {
        particles[i].x = next_random(&seed) * world->box;
        particles[i].speed = next_random(&seed);
    }
    *state = world;
    return SIMSWEEP_OK;
}

static void destroy(void *state) {
    free(((World *)state)->particles);
    free(state);
}

/* Systems. A tick calls each in turn, and each gets its own curve. */
static int drift(void *state) {
    World *world = (World *)state;
    for (size_t i = 0; i < world->count; i++) {
        Particle *particle = &world->particles[i];
        particle->x += particle->speed;
        particle->x -= particle->x >= world->box ? world->box : 0;
    }
    return SIMSWEEP_OK;
}

static int count_pairs(void *state) {
    World *world = (World *)state;
    for (size_t i = 0; i < world->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const double gap = world->particles[i].x - world->particles[j].x;
            world->close_pairs += gap * gap < 1;
        }
    }
    return SIMSWEEP_OK;
}

static const simsweep_system systems[] = {
    {"drift", "Moves each particle.", drift},
    {"count_pairs", "Compares each particle with every other.", count_pairs},
    {NULL, NULL, NULL},
};

/* Optional. A probe shows a quantity that drives the cost, so that a sweep on a wrong axis is caught. */
static double density(void *state) {
    return (double)((World *)state)->count / ((World *)state)->box;
}

static const simsweep_probe probes[] = {
    {"density", "Particles in each unit of length.", density},
    {NULL, NULL, NULL},
};

/* Optional. Anything that would come out otherwise if two repetitions did different work. */
static uint64_t hash(void *state) {
    return ((World *)state)->close_pairs;
}

const simsweep_plugin *simsweep_describe(void) {
    static simsweep_plugin plugin;
    plugin.abi_major = SIMSWEEP_ABI_MAJOR;
    plugin.struct_size = sizeof plugin;
    plugin.name = "my_sim";
    plugin.help = "Particles in a box.";
    plugin.parameters = parameters;
    plugin.systems = systems;
    plugin.probes = probes;
    plugin.create = create;
    plugin.destroy = destroy;
    plugin.hash = hash;
    return &plugin;
}
