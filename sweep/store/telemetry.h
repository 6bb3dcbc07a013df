/* A CSV log of production's real values, with a column n. */
#ifndef SIMSWEEP_STORE_TELEMETRY_H
#define SIMSWEEP_STORE_TELEMETRY_H

#include "base/error.h"
#include "base/text.h"

typedef struct {
    double *n;
    size_t rows;
    Names columns;   /* those of the wanted names that the file has, spelt as they were asked for */
    double **values; /* values[column][row]; NaN for an empty cell */
} Telemetry;

/* Columns are matched in any letter case, and those that are not wanted are not parsed. */
bool telemetry_read(Pool *pool, const char *path, const Names *wanted, Telemetry *telemetry, Error *error);

#endif
