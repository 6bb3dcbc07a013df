/* A table, a row at a time, as programs, people and spreadsheets save them: any line ends; commas,
 * semicolons, tabs, bars or spaces; titles and prose above the header; empty rows, comments, rules and
 * repeated headers below it. */
#ifndef SIMSWEEP_TABLE_SHEET_H
#define SIMSWEEP_TABLE_SHEET_H

#include "base/number.h"
#include "base/text.h"
#include "base/words.h"
#include "table/source.h"

#include <csv.h>

typedef struct {
    /* The header is the early line with most names that the caller knows. */
    bool (*is_known)(const char *name, const void *context);
    const void *context;
    DecimalMark decimal;        /* DECIMAL_UNKNOWN to learn it from the first rows */
    const char *decimal_advice; /* what to do about a number that could be read in two ways */
    const char *header_advice;  /* what else to do about a missing header than to add one, or NULL */
    bool may_lack_header;       /* its columns are then "column 1", "column 2" and so on */
    bool may_be_torn;           /* a last row that breaks off in quotes or NULs is the end, not a failure */
} SheetRules;

typedef struct {
    Names header;       /* a column without a name has "" */
    size_t header_line; /* or that of the first row */
    bool lacks_header;
    DecimalMark decimal;

    /* The current row. It has a cell for each column, "" where the line stops short. */
    const char **cells;
    size_t line;
    bool is_unterminated; /* no line end follows it */
    bool has_failed;

    Source *source;
    SheetRules rules;
    struct csv_parser parser;
    unsigned char separator;
    bool is_row_waiting; /* the first, which was read to count the columns */
    char *text;
    size_t text_length;
    size_t width; /* up to the last cell that is not empty */
    size_t cell_count;
    size_t header_cell_count;
    bool is_row_over;
    size_t totals; /* rows that began with that word */
} Sheet;

typedef bool SheetTaker(void *context, Sheet *sheet, Error *error);

/* Reads up to the end of the header, and has `take` read the rest. It fails if that does, or any row did. */
bool sheet_read(Source *source, SheetRules rules, SheetTaker *take, void *context, Error *error);

/* False at the end, and also on failure, which sets has_failed. */
bool sheet_next(Sheet *sheet, Error *error);

/* The same, passing over a row that is one piece of prose, and a spreadsheet's "Total" below the last row. */
bool sheet_next_data(Sheet *sheet, Error *error);

/* Sets `column` to the one with that name, if need be in another letter case or with spaces for underscores,
 * or to NOT_FOUND. It fails if there are two. */
bool sheet_find(const Sheet *sheet, const char *name, size_t *column, Error *error);

bool sheet_has(const Sheet *sheet, const char *name);

/* Like sheet_find, for a column that must be there. */
bool sheet_require(const Sheet *sheet, const char *name, size_t *column, Error *error);

/* The cell, or "" for column NOT_FOUND. */
static inline const char *sheet_cell(const Sheet *sheet, size_t column) {
    return column == NOT_FOUND ? "" : sheet->cells[column];
}

/* Reads the number that a cell starts with. `expected` describes it for the message. */
bool sheet_scan(const Sheet *sheet, size_t column, const char *expected, Number *number, Error *error);

/* Reads a whole cell, which may end in k, M or G. A missing value gives NaN. */
bool sheet_number(const Sheet *sheet, size_t column, double *value, Error *error);

/* The same, for one that must be a scale, or 0. */
bool sheet_scale(const Sheet *sheet, size_t column, double *n, Error *error);

/* Reads a cell that may hold a word, for which `number` is NaN. `text` is NULL for a missing value. */
bool sheet_value(const Sheet *sheet, size_t column, const char **text, double *number, Error *error);

/* Puts the file and the current line before the message, and is false. */
static inline bool sheet_locate(const Sheet *sheet, Error *error) {
    error_locate(error, sheet->source->path, sheet->line);
    return false;
}

/* Fails, showing the cell and where it is. */
bool sheet_reject(const Sheet *sheet, size_t column, const char *expected, Error *error);

#endif
