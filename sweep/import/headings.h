/* What the name of a column says about it. Letter case never matters. */
#ifndef SIMSWEEP_IMPORT_HEADINGS_H
#define SIMSWEEP_IMPORT_HEADINGS_H

#include "base/duration.h"

#define UNIT_CHOICES "ns, us, ms, s, min or h"

/* Those after ROLE_MEASUREMENT mark their line as the header. */
typedef enum {
    ROLE_UNKNOWN,
    ROLE_IGNORED, /* numbers or annotates the runs */
    ROLE_SEED,
    ROLE_PROBE,
    ROLE_MEMORY,
    ROLE_MEASUREMENT, /* of something else than time or memory */
    ROLE_SIZE,
    ROLE_WORKERS,
    ROLE_LOOPS, /* how often something was repeated, which a time may or may not cover */
    ROLE_SWEEP, /* these three name sweeps, in this order of preference */
    ROLE_PROGRAM,
    ROLE_NAME,
    ROLE_GROUP, /* any other column that --group names */
    ROLE_SYSTEM,
    ROLE_CPU_MODEL,
    ROLE_STATUS,
    ROLE_SUCCESS_FLAG,
    ROLE_FAILURE_FLAG,
    ROLE_ERROR, /* an exit code or message, but perhaps a solver's residual or a cut-off radius */
    ROLE_UNIT,
    ROLE_SCORE, /* a time only if a column of units says so */
    ROLE_TIME,
    ROLE_MINIMUM,
    ROLE_MEAN,
    ROLE_SPREAD,
    ROLE_RATE
} Role;

typedef struct {
    Role role;
    const TimeUnit *unit; /* NULL if none is known */
    bool is_per_item;     /* as ns/op is */
} Heading;

Heading heading_read(const char *name);

/* The name without what marks it as a parameter or a probe. */
const char *heading_bare(const char *name);

/* Of a column of memory: the bytes in the unit that it names, or NaN. */
double heading_bytes(const char *name);

/* Reads ms, msec, milliseconds, ms/op and the like. NULL for anything else, a rate included. */
const TimeUnit *heading_unit(const char *text);

#endif
