/* The most that the readers take. Each is far above real use, and keeps time and memory bounded. */
#ifndef SIMSWEEP_TABLE_LIMITS_H
#define SIMSWEEP_TABLE_LIMITS_H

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
    MOST_IMPORTED_VALUES = 2 * 1000 * 1000, /* parameters and systems, over all points */
    MOST_IMPORTED_SAMPLES = 100 * 1000 * 1000,
    MOST_PROGRAMS = 1000, /* in one file of hyperfine's */
    DEEPEST_NESTING = 64
};

#endif
