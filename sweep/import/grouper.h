/* Gathers the rows of any format into cases, within the limits. Its messages do not say where in the file
 * they arose; the reader adds that. */
#ifndef SIMSWEEP_IMPORT_GROUPER_H
#define SIMSWEEP_IMPORT_GROUPER_H

#include "base/index.h"
#include "import/cases.h"
#include "import/import.h"
#include "table/limits.h"

typedef struct {
    Pool *pool; /* the run's */
    Pool scratch;
    const ImportOptions *options;
    Run *run;

    /* A reader may set these. */
    const char *scale;         /* the argument or counter that the user named */
    bool names_hold_arguments; /* programs are named with their arguments' values filled in */
    Names naming_columns;      /* that the header, and no flag, chose to name the programs */

    Cases cases;
    Index case_index;
    Index argument_index;
    Names field_names;
    Index name_index;
    Sweep blank; /* stands in for the sweep of a case, until that is known */
    Names cpu_models;
    const char *cpu_model; /* the last that any row gave */
    size_t sample_count;
    size_t field_count;
    char key[2 * LONGEST_NAME];
    size_t key_length;
} Grouper;

/* A row with no program, arguments or times. */
Row row_blank(void);

bool grouper_add(Grouper *grouper, const Row *row, Error *error);

/* A copy that is safe to show, in the run's pool. */
const char *grouper_text(Grouper *grouper, const char *text);

__attribute__((format(printf, 2, 3))) void grouper_note(Grouper *grouper, const char *format, ...);

void grouper_free(Grouper *grouper);

#endif
