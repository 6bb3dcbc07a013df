/* Learns from the start of a table how it was written. Nothing here moves the source. */
#ifndef SIMSWEEP_TABLE_DIALECT_H
#define SIMSWEEP_TABLE_DIALECT_H

#include "table/sheet.h"

/* A separator is one of , ; | and tab, or one of these. */
enum {
    ANY_BLANKS = ' ',
    WIDE_BLANKS = '\v', /* two spaces or a tab, between names that have spaces of their own */
    NO_HEADER = '\0'
};

typedef struct {
    size_t offset; /* of the header in the text, or without one of the first row */
    size_t lines_above;
    unsigned char header_separator;
    unsigned char separator;
} Dialect;

Dialect dialect_find(const char *text, const SheetRules *rules);

/* The decimal mark that the rows in `text` show, or else what is usual with that separator. */
DecimalMark dialect_find_decimal(const char *text, unsigned char separator);

static inline bool dialect_is_blank(unsigned char separator) {
    return separator == ANY_BLANKS || separator == WIDE_BLANKS;
}

/* Rewrites a line whose cells are apart by blanks, with one tab between each two and without a last
 * "# comment", and gives its new length. In a header, a unit in brackets stays with its name. */
size_t dialect_close_up(char *line, size_t length, unsigned char separator, bool is_header);

/* The length of the line end that text starts with: 2 for CR LF, 1 for either alone, otherwise 0. */
static inline size_t dialect_line_end(const char *text) {
    return text[0] == '\r' ? 1 + (size_t)(text[1] == '\n') : text[0] == '\n';
}

/* A column's name without the mark that comments out a header, as in "# n,seconds". */
const char *dialect_column_name(const char *cell, size_t column);

#endif
