/* Shorthands for the tests of the readers. */
#ifndef SIMSWEEP_TESTS_IMPORTED_H
#define SIMSWEEP_TESTS_IMPORTED_H

#include "import/import.h"

/* Tests run from the project's root. */
#define IMPORT_FIXTURES "sweep/tests/fixtures/import/"

/* Each asserts that the reading succeeds. Text goes into a file called times.csv, whatever it holds. */
Run imported_file(Pool *pool, const char *path, ImportOptions options);
Run imported_text(Pool *pool, const char *text, ImportOptions options);

/* Asserts that the text is refused as bad input, and gives the message. */
const char *imported_refusal(Pool *pool, const char *text, ImportOptions options);

/* "name: n=time,time n=time!; other: ...", with a ! for each failed run and a > for each lower bound. */
const char *imported_outline(Pool *pool, const Run *run);

/* "name 3; other 2": each sweep and how many points it has. */
const char *imported_shape(Pool *pool, const Run *run);

const char *imported_notes(Pool *pool, const Run *run);

#endif
