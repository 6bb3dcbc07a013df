/* The profilers. A new one is a file that defines its Profiler, and a row in profilers.c. */
#ifndef SIMSWEEP_PROFILE_PROFILERS_H
#define SIMSWEEP_PROFILE_PROFILERS_H

#include "profile/formats.h"
#include "target/target.h"

/* One run under a profiler. */
typedef struct {
    const char *folder; /* empty at the start, for the profiler's files */
    bool has_window;    /* only a plug-in's timed window counts */
    double window_s[2]; /* once it has run: its start and end, on the monotonic clock */
    Names programs;     /* and what it ran */
} Recording;

typedef struct {
    const char *name;
    MetricId metric;
    double cost; /* roughly, of a point, in plain runs of the target */

    /* Fails, with what to do, if it cannot be used on this machine. May be NULL. */
    bool (*check)(Pool *pool, Error *error);

    /* NULL if the user's own command takes the target's place. */
    Wrapper (*wrap)(Pool *pool, const Recording *recording);

    bool (*read)(const Recording *recording, Tally *tally, Error *error);

    /* After a failed run: the profiler's part in that, or NULL. May be NULL. */
    const char *(*explain)(Pool *pool, const Recording *recording);

    /* For a runtime's own profiler. */
    struct {
        const char *name;
        const char
            *programs; /* the names of its program's file, as a pattern for fnmatch with FNM_EXTMATCH */
        bool has_jit;  /* so its instructions cannot be counted */
    } runtime;
} Profiler;

extern const Profiler callgrind_profiler;
extern const Profiler perf_profiler;
extern const Profiler python_profiler;
extern const Profiler java_profiler;
extern const Profiler node_profiler;
extern const Profiler massif_profiler;
extern const Profiler tracemalloc_profiler;
extern const Profiler command_profiler;

/* The one that [profile] chooses. */
const Profiler *profilers_choose(Pool *pool, const Config *config, Error *error);

/* NULL if there is none of that name. */
const Profiler *profilers_find(const char *name);

/* That of the runtime whose program this is, or NULL. */
const Profiler *profilers_for_program(const char *path);

/* What {profile} stands for in the user's own command. */
const char *command_profiler_file(Pool *pool, const Recording *recording);

#endif
