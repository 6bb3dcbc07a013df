/* Learns from the start of a CSV file how it was written. Nothing here moves the source. */
#ifndef SIMSWEEP_TABLE_DIALECT_H
#define SIMSWEEP_TABLE_DIALECT_H

#include "table/sheet.h"

typedef struct {
    size_t offset; /* of the header, in the text */
    size_t lines_above;
    unsigned char separator;
} Dialect;

Dialect dialect_find_header(const char *text, const SheetRules *rules);

/* The decimal mark that the rows in `text` show, or else what is usual with that separator. */
DecimalMark dialect_find_decimal(const char *text, unsigned char separator);

/* The length of the line end that text starts with: 2 for CR LF, 1 for either alone, otherwise 0. */
static inline size_t dialect_line_end(const char *text) {
    return text[0] == '\r' ? 1 + (size_t)(text[1] == '\n') : text[0] == '\n';
}

/* A column's name without the mark that comments out a header, as in "# n,seconds". */
const char *dialect_column_name(const char *cell, size_t column);

#endif
