/* A plug-in that misbehaves in the way that `fault` names, when `size` is 100. */
#include <simsweep/plugin.h>

#include <locale.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef ABI_MAJOR
#define ABI_MAJOR SIMSWEEP_ABI_MAJOR
#endif

enum { SIZE, FAULT, THREADS };

typedef enum {
    NONE,
    CRASH,
    HANG,
    HANG_IN_CREATE,
    NO_MEMORY,
    REFUSE,
    EXIT,
    PRINT,
    UNSEEDED,
    BAD_RESET,
    SLEEP
} Fault;

static const char *const faults[] = {"none", "crash", "hang",     "hang_in_create", "no_memory", "refuse",
                                     "exit", "print", "unseeded", "bad_reset",      "sleep",     NULL};

static const simsweep_parameter parameters[] = {
    {"size", "", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 1, 1, 1e6, NULL},
    {"fault", "", SIMSWEEP_WORD, SIMSWEEP_SETTING, 0, 0, 0, faults},
    {"threads", "", SIMSWEEP_INTEGER, SIMSWEEP_THREADS, 1, 1, 64, NULL},
    {0},
};

static Fault fault;
static uint64_t ticks;

static int create(const double *values, void **state) {
    (void)state;
    fault = values[SIZE] == 100 ? (Fault)values[FAULT] : NONE;
    if (fault == HANG_IN_CREATE)
        pause();
    if (fault == PRINT && !setlocale(LC_ALL, ""))
        return SIMSWEEP_FAILED;
    return fault == NO_MEMORY ? SIMSWEEP_OUT_OF_MEMORY : SIMSWEEP_OK;
}

static void destroy(void *state) {
    (void)state;
}

static int reset(void *state) {
    (void)state;
    if (fault != BAD_RESET)
        ticks = fault == UNSEEDED ? (uint64_t)getpid() : 0;
    return SIMSWEEP_OK;
}

static int count(void *state) {
    (void)state;
    ticks++;
    return SIMSWEEP_OK;
}

static int misbehave(void *state) {
    (void)state;
    if (fault == CRASH)
        raise(SIGABRT);
    if (fault == HANG)
        pause();
    if (fault == EXIT)
        exit(0);
    if (fault == SLEEP)
        usleep(5000);
    if (fault == PRINT || fault == REFUSE)
        printf("{\"noise\": %.1f}\n", 1.5);
    return fault == REFUSE ? SIMSWEEP_FAILED : SIMSWEEP_OK;
}

static uint64_t hash(void *state) {
    (void)state;
    return ticks;
}

static double window(void *state) {
    return (double)hash(state);
}

static double cpus(void *state) {
    (void)state;
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 0;
}

static double cpu(void *state) {
    (void)state;
    return sched_getcpu();
}

static const simsweep_system systems[] = {{"count", "", count}, {"misbehave", "", misbehave}, {0}};
static const simsweep_probe probes[] = {{"window", "", window}, {"cpus", "", cpus}, {"cpu", "", cpu}, {0}};

const simsweep_plugin *simsweep_describe(void) {
    static const simsweep_plugin plugin = {ABI_MAJOR, sizeof plugin, "faulty", "",    parameters,  systems,
                                           probes,    create,        destroy,  reset, .hash = hash};
    return &plugin;
}
