/* A CSV log of production's real values, with a column n. */
#ifndef SIMSWEEP_IMPORT_TELEMETRY_H
#define SIMSWEEP_IMPORT_TELEMETRY_H

#include "base/error.h"
#include "base/text.h"

typedef struct {
    double *n;
    size_t rows;
    Names columns;      /* those of the wanted names that the file has, spelt as they were asked for */
    double **values;    /* values[column][row]; NaN for an empty cell */
    const char **words; /* for a column that holds one word throughout, that word; otherwise NULL */
    Names unused;       /* the other columns of numbers */
} Telemetry;

/* Columns are matched in any letter case, and those that are not wanted are not parsed. The first value
 * of a column shows whether it holds numbers or a word. */
bool telemetry_read(Pool *pool, const char *path, const Names *wanted, Telemetry *telemetry, Error *error);

#endif
