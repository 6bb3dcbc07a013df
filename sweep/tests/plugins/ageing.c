/* A plug-in that keeps memory for each tick, and says how many it has run. */
#include <simsweep/plugin.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KEPT_BYTES, TICKS, MOST_TICKS = 2000 };

static char *kept[MOST_TICKS];
static size_t kept_bytes;
static size_t age;

static int create(const double *values, void **state) {
    (void)state;
    kept_bytes = (size_t)values[KEPT_BYTES];
    return SIMSWEEP_OK;
}

static void destroy(void *state) {
    (void)state;
    while (age > 0)
        free(kept[--age]);
}

static int tick(void *state) {
    (void)state;
    char *memory = kept[age++] = malloc(kept_bytes);
    if (!memory)
        return SIMSWEEP_OUT_OF_MEMORY;
    memset(memory, 1, kept_bytes);
    usleep(200);
    return SIMSWEEP_OK;
}

static double read_age(void *state) {
    (void)state;
    return (double)age;
}

const simsweep_plugin *simsweep_describe(void) {
    static const simsweep_parameter parameters[] = {
        {"kept_bytes", "", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 1, 1, 1e6, NULL},
        {"ticks", "", SIMSWEEP_INTEGER, SIMSWEEP_TICKS, 32, 1, MOST_TICKS, NULL},
        {0}};
    static const simsweep_system systems[] = {{"keep", "", tick}, {0}};
    static const simsweep_probe probes[] = {{"age", "", read_age}, {0}};
    static const simsweep_plugin plugin = {SIMSWEEP_ABI_MAJOR, sizeof plugin, "ageing", "",
                                           parameters,         systems,       probes,   create,
                                           .destroy = destroy};
    return &plugin;
}
