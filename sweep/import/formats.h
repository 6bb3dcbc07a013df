/* The formats that can be imported. To add one, write a file that passes its rows to grouper_add, and list it
 * here and in import.c. */
#ifndef SIMSWEEP_IMPORT_FORMATS_H
#define SIMSWEEP_IMPORT_FORMATS_H

#include "import/grouper.h"
#include "import/scanner.h"
#include "table/sheet.h"

typedef struct {
    const char *name;
    const char *flags;  /* those of --scale, --time, --unit and --group that it takes */
    const char *advice; /* how to get results that have a scale */

    /* Keys that its JSON has near the start, and columns that its CSV has, with a space between each two. */
    const char *json_keys;
    const char *csv_columns;

    /* Each reads the whole file. The first reports through the scanner, and is NULL without json_keys. The
     * second may leave a row that could not be read to the sheet's has_failed. */
    void (*read_json)(Grouper *grouper, Scanner *scanner);
    bool (*read_csv)(Grouper *grouper, Sheet *sheet, Error *error);
} Format;

extern const Format hyperfine_format, google_benchmark_format, samples_format, table_format;

#endif
