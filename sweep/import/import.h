/* Other tools' results: hyperfine and Google Benchmark, as JSON or CSV, and any CSV of scale and time. A file
 * is read once, and what neither its header nor a flag settles is refused. */
#ifndef SIMSWEEP_IMPORT_IMPORT_H
#define SIMSWEEP_IMPORT_IMPORT_H

#include "base/error.h"
#include "model/run.h"

/* Each is NULL unless the user gave its flag. */
typedef struct {
    const char *scale;   /* --scale NAME: the column, parameter or argument that is n */
    const char *time;    /* --time NAMES: the columns of times; TIME/COUNT divides one by another */
    const char *unit;    /* --unit UNIT: of those columns: ns, us, ms, s, min or h */
    const char *group;   /* --group NAMES: the columns that name the sweeps, or "none" */
    const char *decimal; /* --decimal MARK: "point" or "comma", where the file is ambiguous */
} ImportOptions;

bool import_file(Pool *pool, const char *path, const ImportOptions *options, Run *run, Error *error);

#endif
