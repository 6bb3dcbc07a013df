/* The most that the readers take. Each is far above real use, and keeps time and memory bounded. */
#ifndef SIMSWEEP_TABLE_LIMITS_H
#define SIMSWEEP_TABLE_LIMITS_H

#include "base/units.h"

#define LARGEST_RESULT_FILE 8e9

enum {
    LARGEST_MANIFEST = 64 * 1000 * 1000,
    LONGEST_RECORD = 256 * 1000, /* bytes in a CSV row or a JSON string */
    LONGEST_NAME = 8000,         /* of an imported sweep */
    LONGEST_DETAIL = 64 * 1000,
    MOST_LINES_ABOVE_HEADER = 100,
    MOST_COLUMNS = 1000,
    MOST_SYSTEMS = 1000,
    MOST_CPU_MODELS = 64,
    MOST_IMPORTED_SWEEPS = 10 * 1000,
    MOST_IMPORTED_POINTS = 100 * 1000,
    MOST_IMPORTED_VALUES = 2 * 1000 * 1000, /* of parameters, and of systems, over all points */
    MOST_IMPORTED_SAMPLES = 100 * 1000 * 1000,
    MOST_PROGRAMS = 1000, /* whose names hold their arguments */
    MOST_ARGUMENTS = 32,
    DEEPEST_NESTING = 64
};

static inline bool limits_check(size_t count, size_t limit, const char *what, Error *error) {
    return count <= limit ||
           fail_input(error, "more %s than the limit of %s", what, units_count((double)limit).text);
}

#endif
