/* A CSV table, a row at a time, as people and spreadsheets save them: any line ends; commas, semicolons, tabs
 * or bars; titles and prose above the header; empty rows, comments and repeated headers below it. */
#ifndef SIMSWEEP_STORE_TABLE_H
#define SIMSWEEP_STORE_TABLE_H

#include "base/text.h"
#include "store/number.h"
#include "store/source.h"

#include <csv.h>

typedef struct {
    /* The header is the early line with most names that the caller knows. */
    bool (*is_known)(const char *name, const void *context);
    const void *context;
    DecimalMark decimal;        /* DECIMAL_UNKNOWN to learn it from the first rows */
    const char *decimal_advice; /* what to do about a number that could be read in two ways */
    bool may_be_torn;           /* a last row that breaks off in quotes or NULs is the end, not a failure */
} TableRules;

typedef struct {
    Names header; /* a column without a name has "" */
    size_t header_line;
    DecimalMark decimal;

    /* The current row. It has a cell for each column, "" where the line stops short. */
    const char **cells;
    size_t line;
    bool is_unterminated; /* no line end follows it */
    bool has_failed;

    Source *source;
    TableRules rules;
    struct csv_parser parser;
    char *text;
    size_t text_length;
    size_t width; /* up to the last cell that is not empty */
    size_t cell_count;
    bool is_row_over;
} Table;

/* Reads up to the end of the header. Call table_close whether or not it succeeds. */
bool table_open(Table *table, Pool *pool, Source *source, TableRules rules, Error *error);

void table_close(Table *table);

/* False at the end, and also on failure, which sets has_failed. */
bool table_next(Table *table, Error *error);

/* Sets `column` to the one with that name, in another letter case if need be, or to NOT_FOUND. It fails if
 * there are two. */
bool table_find(const Table *table, const char *name, size_t *column, Error *error);

/* The same for a column that must be there. */
bool table_require(const Table *table, const char *name, size_t *column, Error *error);

/* The cell, or "" for column NOT_FOUND. */
static inline const char *table_cell(const Table *table, size_t column) {
    return column == NOT_FOUND ? "" : table->cells[column];
}

/* Reads the number that a cell starts with. `expected` describes it for the message. */
bool table_scan(const Table *table, size_t column, const char *expected, Number *number, Error *error);

/* Reads a whole cell, which may end in k, M or G. A missing value gives NaN. */
bool table_number(const Table *table, size_t column, double *value, Error *error);

/* Fails, showing the cell and where it is. */
bool table_reject(const Table *table, size_t column, const char *expected, Error *error);

#endif
