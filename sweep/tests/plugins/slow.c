/* A plug-in with no reset that sleeps, and counts how often its process created and ticked it. */
#include <simsweep/plugin.h>

#include <unistd.h>

enum { FIRST_MS, LATER_MS };

static double sleep_ms[2];
static double creations;
static double ticks;

static int create(const double *values, void **state) {
    (void)state;
    sleep_ms[FIRST_MS] = values[FIRST_MS];
    sleep_ms[LATER_MS] = values[LATER_MS];
    creations++;
    return SIMSWEEP_OK;
}

static void destroy(void *state) {
    (void)state;
}

static int tick(void *state) {
    (void)state;
    usleep((useconds_t)(1000 * sleep_ms[ticks++ == 0 ? FIRST_MS : LATER_MS]));
    return SIMSWEEP_OK;
}

static double read_creations(void *state) {
    (void)state;
    return creations;
}

static double read_ticks(void *state) {
    (void)state;
    return ticks;
}

const simsweep_plugin *simsweep_describe(void) {
    static const simsweep_parameter parameters[] = {
        {"first_ms", "", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 1, 1, 999, NULL},
        {"later_ms", "", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 1, 1, 999, NULL},
        {0}};
    static const simsweep_system systems[] = {{"sleep", "", tick}, {0}};
    static const simsweep_probe probes[] = {
        {"creations", "", read_creations}, {"ticked", "", read_ticks}, {0}};
    static const simsweep_plugin plugin = {SIMSWEEP_ABI_MAJOR, sizeof plugin, "slow", "",
                                           parameters,         systems,       probes, create,
                                           .destroy = destroy};
    return &plugin;
}
