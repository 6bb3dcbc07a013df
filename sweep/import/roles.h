/* Decides what each column of a table of scale and time is for. A column that is not there is NOT_FOUND. */
#ifndef SIMSWEEP_IMPORT_ROLES_H
#define SIMSWEEP_IMPORT_ROLES_H

#include "import/grouper.h"
#include "import/outcome.h"
#include "store/columns.h"
#include "table/headings.h"
#include "table/sheet.h"

enum { MOST_GROUP_COLUMNS = 16 };

typedef struct {
    size_t column;
    size_t kind;
} TraitColumn;

typedef struct {
    size_t column;
    OutcomeKind kind;
} OutcomeColumn;

typedef struct {
    size_t scale;
    const char *scale_name;
    size_t time;
    TimeHeading time_heading; /* with the unit that the user gave, if any */
    size_t mean;              /* beside a column of minima */
    TimeHeading mean_heading;
    size_t unit;
    OutcomeColumn outcomes[MOST_COLUMNS];
    size_t outcome_count;
    size_t system;
    size_t cpu_model;
    size_t groups[MOST_GROUP_COLUMNS];
    size_t group_count;

    bool is_own; /* a samples.csv, whose other columns are these: */
    size_t own[FIXED_COLUMN_COUNT];

    TraitColumn traits[MOST_COLUMNS];
    size_t trait_count;
    bool is_taken[MOST_COLUMNS];
} Roles;

/* The sheet must be at its first row, which shows the columns that hold numbers. */
bool roles_assign(Grouper *grouper, const Sheet *sheet, Roles *roles, Error *error);

#endif
