/* What gets measured. A plug-in, a command and the tests' scripted target all have this one face. */
#ifndef SIMSWEEP_TARGET_TARGET_H
#define SIMSWEEP_TARGET_TARGET_H

#include "base/error.h"
#include "host/topology.h"
#include "model/run.h"
#include "plan/job.h"

#include <math.h>

/* A program that runs the target, such as a profiler. */
typedef struct {
    Names arguments;   /* go before the target's own, but not before its setup's */
    Names environment; /* NAME=value, on top of the config's */
    Names defaults;    /* NAME=value, unless the job has that variable */
    Names prefixes;    /* NAME=value and a separator, which go before the job's own value if it has one */
} Wrapper;

/* Each limit is NaN if there is none. Reaching either gives SAMPLE_CUT. */
typedef struct {
    double cut_after_s;  /* stop once the sample, without the time lost to other work, is surely above this */
    double time_limit_s; /* stop after this long by the wall clock */
    double most_bytes;   /* of resident memory, or 0; passing it gives SAMPLE_NO_ROOM */
    size_t cpu_turn;     /* a pinned target runs on other CPUs at each turn */
    bool is_contended;   /* the sample before it lost much of its time to other work */
    bool watches_files;
    const Wrapper *wrapper; /* or NULL */
} Attempt;

#define PLAIN_ATTEMPT ((Attempt){.cut_after_s = NAN, .time_limit_s = NAN})
#define WATCHED_ATTEMPT ((Attempt){.cut_after_s = NAN, .time_limit_s = NAN, .watches_files = true})

/* Where a run must end and no timeout is set. budget_s is for the whole run, or NaN. */
static inline double target_default_timeout_s(double budget_s) {
    return fmax(60, 20 * budget_s);
}

typedef struct Target Target;

struct Target {
    /* Takes one sample, whose strings live in `scratch`. If the target fails, the sample says so; the call
     * itself fails only if measuring cannot go on. */
    bool (*sample)(Target *target, Pool *scratch, const Point *point, Attempt attempt, Sample *sample,
                   Error *error);

    /* Ends its processes and removes its files. */
    void (*close)(Target *target);

    bool warms_itself_up;
};

typedef struct {
    const char *key;   /* of [target], which chooses this kind */
    size_t key_offset; /* of that key's Setting in a Config */
    const char *noun;

    /* The first key in the config that no other kind takes; its text is NULL if there is none. */
    NamedSetting (*first_own_key)(const Config *config);

    /* What the target takes and reports. */
    bool (*describe)(Pool *pool, const Config *config, Schema *schema, Error *error);

    /* Checks what can only be checked against a point, before anything is measured. May be NULL. */
    bool (*validate)(const Config *config, const Point *point, Error *error);

    /* A digest of its programs: see fingerprint.h. */
    const char *(*fingerprint)(Pool *pool, const Config *config, const Point *point);

    /* Any files that it needs go under work_folder. */
    Target *(*open)(Pool *pool, const Job *job, const Topology *topology, const char *work_folder,
                    Error *error);
} TargetKind;

#endif
