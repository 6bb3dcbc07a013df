/* The memory that the driver shares with sweep-plugin-host, the child process that loads a plug-in. Being
 * binary and apart from the standard streams, it is safe from a plug-in that prints or changes the locale,
 * and it still shows how far one had got when it crashed or hung. */
#ifndef SIMSWEEP_TARGET_PLUGIN_EXCHANGE_H
#define SIMSWEEP_TARGET_PLUGIN_EXCHANGE_H

#include "host/contention.h"
#include "model/course.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PLUGIN_MAX_ENTRIES = 64, PLUGIN_MAX_WORDS = 256, EXCHANGE_STRING_BYTES = 256 * 1024 };

typedef enum {
    STAGE_LOADING,
    STAGE_CREATING,
    STAGE_TICKING,
    STAGE_RESETTING,
    STAGE_INSPECTING, /* hash, probes and working set */
    STAGE_DESTROYING,
    STAGE_FINISHED
} Stage;

typedef struct {
    uint32_t kind;
    uint32_t role;
    double initial;
    double minimum;
    double maximum;
    size_t word_count;
} ExchangeParameter;

/* Its strings, each ended by a NUL, are the name and help of the plug-in, of each parameter (then its
 * words), of each system, of each phase and of each probe. */
typedef struct {
    size_t parameter_count;
    size_t system_count;
    size_t phase_count;
    size_t probe_count;
    bool has_hash;
    ExchangeParameter parameters[PLUGIN_MAX_ENTRIES];
    char strings[EXCHANGE_STRING_BYTES];
} ExchangeTables;

typedef struct {
    bool wants_sample; /* or else only the tables */
    double values[PLUGIN_MAX_ENTRIES];
    int64_t window_ticks;
    int64_t cut_window_ns; /* stop once a window has taken this long, without the time lost to other work */
} ExchangeRequest;

/* Sums over one stretch of every window in which the systems were timed. */
typedef struct {
    int64_t system_ns[PLUGIN_MAX_ENTRIES];
    double phase_s[PLUGIN_MAX_ENTRIES];
} ExchangeStretch;

typedef struct {
    Stage stage;
    size_t system;           /* that is running, while ticking */
    int64_t window_start_ns; /* on the monotonic clock */
    int returned;            /* by the call that failed */
    char refusal[512];       /* why the plug-in cannot be used, or its windows disagree */
    bool was_cut;

    /* Sums over the timed ticks. */
    int64_t ticks;
    int64_t wall_ns;
    int64_t cpu_ns;
    Loss loss;
    int64_t worst_tick_ns;
    int64_t system_ticks;
    ExchangeStretch stretches[MOST_STRETCHES];
    int64_t resident_bytes[MOST_STRETCHES]; /* as each ended, in the first timed window */
    bool has_phases[PLUGIN_MAX_ENTRIES];    /* of each system */

    uint64_t hash;
    uint64_t working_set_bytes;
    double probes[PLUGIN_MAX_ENTRIES];
} ExchangeReport;

/* Under a profiler this variable names a file. The host then runs one window, between calls to these two
 * functions, and writes a ProfiledWindow to the file. */
#define WINDOW_FILE_VARIABLE "SIMSWEEP_WINDOW_FILE"
#define WINDOW_OPENS_SYMBOL "sweep_window_opens"
#define WINDOW_CLOSES_SYMBOL "sweep_window_closes"

typedef struct {
    int64_t start_ns; /* on the monotonic clock */
    int64_t end_ns;
    int64_t ticks;
} ProfiledWindow;

typedef struct {
    ExchangeRequest request;
    ExchangeReport report;
    ExchangeTables tables;
} Exchange;

#endif
