/* The columns of samples.csv, and how text is kept in its cells. */
#ifndef SIMSWEEP_STORE_COLUMNS_H
#define SIMSWEEP_STORE_COLUMNS_H

#include "model/run.h"

typedef enum {
    COLUMN_SWEEP,
    COLUMN_N,
    COLUMN_SYSTEM,
    COLUMN_REPETITION,
    COLUMN_SECONDS,
    COLUMN_STATUS,
    COLUMN_POINT,
    COLUMN_LOST,
    COLUMN_CPU,
    COLUMN_WORST_TICK,
    COLUMN_MAX_RSS,
    COLUMN_WORKING_SET,
    COLUMN_HASH,
    COLUMN_NODE,
    COLUMN_CPU_MODEL,
    COLUMN_DETAIL,
    COLUMN_SAMPLE, /* stands last, after the parameters and probes, where it shows that a row is whole */
    FIXED_COLUMN_COUNT
} FixedColumn;

extern const char *const fixed_column_names[FIXED_COLUMN_COUNT];

/* A number of the whole sample that format 1 gained later. It is always written, after `detail`; where a file
 * lacks it, it is unknown. */
typedef struct {
    const char *name;
    size_t offset; /* of a double in a Sample */
    bool is_whole;
} OptionalColumn;

enum { OPTIONAL_COLUMN_COUNT = 7 };
extern const OptionalColumn optional_columns[OPTIONAL_COLUMN_COUNT];

/* Whether it is a fixed or an optional column, in any letter case. */
bool columns_is_own(const char *name);

#define PARAMETER_PREFIX "parameter_"
#define PROBE_PREFIX "probe_"

typedef struct {
    Names parameters;
    Names probes;
} SampleColumns;

/* `probes` may be NULL. */
SampleColumns columns_of_plan(Pool *pool, const Run *run, const Names *probes);

Names columns_header(Pool *pool, const SampleColumns *layout);

const char *columns_parameter_column(Pool *pool, const SampleColumns *layout, const char *name);
const char *columns_probe_column(Pool *pool, const char *probe);

/* An apostrophe goes before text that a spreadsheet would run as a formula. */
bool columns_needs_guard(const char *text);

/* The text of a cell, without such an apostrophe. */
const char *columns_unguard(const char *cell);

#endif
