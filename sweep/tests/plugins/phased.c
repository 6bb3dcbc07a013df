/* A plug-in whose engine says that its phases took set times. */
#include <simsweep/plugin.h>

#include <unistd.h>

#ifndef STRUCT_SIZE
#define STRUCT_SIZE sizeof(simsweep_plugin)
#endif
#ifndef PART_OF
#define PART_OF "step"
#endif

static const simsweep_parameter parameters[] = {
    {"n", "", SIMSWEEP_REAL, SIMSWEEP_WORKLOAD, 1, 0, 1e6, NULL},
    {0},
};

static double size;
static int ticks;

static int create(const double *values, void **state) {
    (void)state;
    size = values[0];
    ticks = 0;
    return SIMSWEEP_OK;
}

static void destroy(void *state) {
    (void)state;
}

static int step(void *state) {
    (void)state;
    ticks++;
    return usleep(1000);
}

static int draw(void *state) {
    (void)state;
    return SIMSWEEP_OK;
}

static double collide(void *state) {
    (void)state;
    return size == 13 ? -1 : size * 1e-6;
}

static double rebuild(void *state) {
    (void)state;
    return ticks % 2 ? 0 : 8e-6;
}

static const simsweep_system systems[] = {{"step", "", step}, {"draw", "", draw}, {0}};
static const simsweep_phase phases[] = {
    {"collide", "", PART_OF, collide}, {"rebuild", "", "step", rebuild}, {0}};

const simsweep_plugin *simsweep_describe(void) {
    static const simsweep_plugin plugin = {
        SIMSWEEP_ABI_MAJOR, STRUCT_SIZE,        "phased",        "", parameters, systems,
        .create = create,   .destroy = destroy, .phases = phases};
    return &plugin;
}
