/* Walks through JSON as it is read, keeping nothing. jansson builds a tree, which takes many times longer on
 * a large file of results, and refuses the bare NaN that Google Benchmark writes.
 *
 * The first failure fills the error and sets has_failed. After it every loop ends and every value is empty,
 * so a caller need only check once. */
#ifndef SIMSWEEP_IMPORT_SCANNER_H
#define SIMSWEEP_IMPORT_SCANNER_H

#include "base/number.h"
#include "table/source.h"

enum { LONGEST_KEY = 255 };

typedef struct {
    Source *source;
    Error *error;
    bool has_failed;
    char key[LONGEST_KEY + 1]; /* of the current member; a longer one is cut */
    bool is_first;
} Scanner;

/* The first character of the next value. */
char scanner_peek(Scanner *scanner);

/* Steps into an object or an array, for which `opener` is '{' or '['. */
void scanner_enter(Scanner *scanner, char opener);

/* Each moves to the next value, which the caller must then read or skip, or steps out and is false. */
bool scanner_next_member(Scanner *scanner);
bool scanner_next_item(Scanner *scanner);

/* It lasts until the next call. */
const char *scanner_text(Scanner *scanner);

/* The value is NaN for null, NaN and infinities. */
Number scanner_number(Scanner *scanner);

bool scanner_flag(Scanner *scanner);

void scanner_skip(Scanner *scanner);

/* Checks that nothing follows, and is false if anything has failed. */
bool scanner_finish(Scanner *scanner);

/* Takes the error that a caller has filled as the scanner's own, at the current line, unless `is_done`. */
void scanner_check(Scanner *scanner, bool is_done);

#endif
