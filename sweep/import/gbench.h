/* One row of Google Benchmark's results, whether it came from JSON or CSV. */
#ifndef SIMSWEEP_IMPORT_GBENCH_H
#define SIMSWEEP_IMPORT_GBENCH_H

#include "import/tools.h"

typedef struct {
    size_t kind;
    double number;
} Counter;

typedef struct {
    const char *name;      /* with any aggregate's suffix, unless `aggregate` is known */
    const char *aggregate; /* "" for a repetition; NULL if the file does not say */
    const char *unit;
    const char *failure; /* NULL if it ran */
    Number time;
    Counter counters[MOST_COLUMNS];
    size_t counter_count;
} GbenchRow;

typedef struct {
    Grouper *grouper;
    Cases *cases;
    Index names;
} Gbench;

/* "real_time", unless the user chose the other. */
const char *gbench_time_name(const Grouper *grouper);

/* Whether a member or column of this name is a counter of the benchmark's own. */
bool gbench_is_counter(const char *name);

bool gbench_add_row(Gbench *gbench, const GbenchRow *row, Error *error);

#endif
