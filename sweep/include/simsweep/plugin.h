/* The simsweep plug-in ABI. A plug-in is a shared object that defines simsweep_describe():
 *
 *     cc -O2 -shared -fPIC my_sim.c -o my_sim.so
 *
 * Every sample is taken in a fresh child process, and every call comes from its main thread:
 *
 *     create, { reset, a window of ticks or part of one as a warm-up, hash } once or more, probes, destroy
 *
 * A tick is one call of each system, in table order. The host reads its clock between the calls,
 * so a system must have joined its threads by the time it returns.
 *
 * Within a major version, fields are only ever appended to simsweep_plugin, and the other
 * structs do not change. */
#ifndef SIMSWEEP_PLUGIN_H
#define SIMSWEEP_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SIMSWEEP_ABI_MAJOR 1u

/* What create, reset and the systems return. Anything but SIMSWEEP_OK fails the point. */
enum { SIMSWEEP_OK = 0, SIMSWEEP_FAILED = 1, SIMSWEEP_OUT_OF_MEMORY = 2 };

/* simsweep_parameter.kind. The host rounds the value of an integer to the nearest whole number. */
enum { SIMSWEEP_INTEGER = 0, SIMSWEEP_REAL = 1, SIMSWEEP_WORD = 2 };

/* simsweep_parameter.role. All but the first are settings: they choose how the work is done, not
 * what it is, so a sweep that changes only those is a variant of production. */
enum {
    SIMSWEEP_WORKLOAD = 0,
    SIMSWEEP_SETTING = 1,
    SIMSWEEP_THREADS = 2, /* an integer: the host pins the plug-in to this many CPUs */
    SIMSWEEP_TICKS = 3    /* an integer: the length of the timed window */
};

/* A parameter named "n" receives the scale itself. */
typedef struct simsweep_parameter {
    const char *name; /* letters, digits and _ */
    const char *help;
    uint32_t kind;
    uint32_t role;
    double initial; /* used when the config gives no value; for a word, an index into words */
    double minimum; /* inclusive bounds, enforced by the host; ignored for a word */
    double maximum;
    const char *const *words; /* for a word: the choices, ended by NULL */
} simsweep_parameter;

typedef struct simsweep_system {
    const char *name; /* any name but "total" */
    const char *help;
    int (*run)(void *state);
} simsweep_system;

/* A hidden quantity of the workload, such as a density. It is read, untimed, after the last tick,
 * and must not depend on settings. NaN means unknown. */
typedef struct simsweep_probe {
    const char *name;
    const char *help;
    double (*read)(void *state);
} simsweep_probe;

/* A part of a system that the engine times itself. The phases of a system must not overlap. They are
 * reported in its place, and what they leave over is "(other)". */
typedef struct simsweep_phase {
    const char *name; /* not "total", nor that of a system */
    const char *help;
    const char *system;             /* the name of the one that it is part of */
    double (*seconds)(void *state); /* that it took in the tick just ended; called untimed */
} simsweep_phase;

typedef struct simsweep_plugin {
    uint32_t abi_major;   /* SIMSWEEP_ABI_MAJOR */
    uint32_t struct_size; /* sizeof(simsweep_plugin) */
    const char *name;
    const char *help;

    /* Each table ends with an entry whose name is NULL, and has at most 64 before it. */
    const simsweep_parameter *parameters;
    const simsweep_system *systems;
    const simsweep_probe *probes; /* optional */

    /* Builds the seeded starting state, untimed. values[i] belongs to parameters[i]; a word arrives
     * as its index. The array lives until destroy returns. Say why a call failed on stderr. */
    int (*create)(const double *values, void **state);
    void (*destroy)(void *state);

    /* Optional. Restores exactly the state that create built, untimed. Without it the host calls
     * destroy and create. */
    int (*reset)(void *state);

    /* Optional. A digest of the state. Repetitions whose digests disagree fail the point. */
    uint64_t (*hash)(void *state);

    /* Optional. The bytes that a tick touches, so that a bend can be matched to a cache size. */
    uint64_t (*working_set_bytes)(void *state);

    /* Optional, and a table like those above. simsweep 0.1 ignores it. */
    const simsweep_phase *phases;
} simsweep_plugin;

/* The one exported symbol. What it returns lives as long as the process. */
#if defined(__GNUC__)
__attribute__((visibility("default")))
#endif
const simsweep_plugin *
simsweep_describe(void);

#ifdef __cplusplus
}
#endif

#endif
