/* Decides what each column of a table of scale and time is for, from the header and the flags. */
#ifndef SIMSWEEP_IMPORT_COLUMNS_H
#define SIMSWEEP_IMPORT_COLUMNS_H

#include "import/grouper.h"
#include "import/headings.h"
#include "table/sheet.h"

/* A column that is not there is NOT_FOUND. */
typedef struct {
    size_t column;
    size_t divisor;  /* the column that counts the repetitions within each time */
    Heading heading; /* with the unit that the user gave, if any */
} TimeColumn;

typedef struct {
    Role roles[MOST_COLUMNS]; /* ROLE_IGNORED for those that are listed below */
    size_t scale;
    TimeColumn times[MOST_COLUMNS]; /* each makes its own sweeps */
    size_t time_count;
    TimeColumn mean; /* beside a column of minima */
    bool is_summary; /* some column holds a mean or a spread */
    size_t unit;
    size_t groups[MOST_COLUMNS];
    size_t group_count;
} Columns;

/* The sheet must be at its first row, since a column of words cannot be the scale. */
bool columns_assign(Grouper *grouper, const Sheet *sheet, Columns *columns, Error *error);

#endif
