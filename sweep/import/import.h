/* Other tools' results: hyperfine and Google Benchmark, as JSON or CSV, and any CSV of scale and time. */
#ifndef SIMSWEEP_IMPORT_IMPORT_H
#define SIMSWEEP_IMPORT_IMPORT_H

#include "base/error.h"
#include "model/run.h"

/* Each is NULL unless the user gave its flag. */
typedef struct {
    const char *scale;   /* --scale NAME: the column, parameter or argument that is n */
    const char *time;    /* --time NAME: the column of times */
    const char *unit;    /* --unit UNIT: of that column: ns, us, ms, s, min or h */
    const char *group;   /* --group NAME: the columns that name the sweeps, or "none" */
    const char *decimal; /* --decimal MARK: "point" or "comma", where the file is ambiguous */
} ImportOptions;

bool import_file(Pool *pool, const char *path, const ImportOptions *options, Run *run, Error *error);

#endif
