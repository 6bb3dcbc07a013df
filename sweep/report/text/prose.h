/* Measures, wraps and escapes text. Users' text may hold any bytes; what comes out of here is printable. */
#ifndef SIMSWEEP_REPORT_TEXT_PROSE_H
#define SIMSWEEP_REPORT_TEXT_PROSE_H

#include "base/text.h"

#include <stdio.h>
#include <wchar.h>

/* The width of one character, in whatever unit the caller measures in. */
typedef double Ruler(wchar_t character);

/* Columns of a terminal. */
Ruler prose_columns;

/* Ems of a sans-serif face, erring on the wide side. */
Ruler prose_ems;

/* Printable and on one line: tabs and line breaks become spaces. */
char *prose_line(Pool *pool, const char *text);

double prose_width(const char *text, Ruler *ruler);

/* Lines no wider than `width`, broken at spaces where there are any. There is always at least one. */
Names prose_wrap(Pool *pool, const char *text, double width, Ruler *ruler);

/* One line no wider than `width`. It loses its middle, since names tend to differ at their ends. */
const char *prose_shorten(Pool *pool, const char *text, double width, Ruler *ruler);

/* The same for one of several names: it also keeps the places where it first differs from the others. */
const char *prose_shorten_among(Pool *pool, const char *name, const Names *others, double width,
                                Ruler *ruler);

/* "a", "a and b", "a, b and c" */
const char *prose_list(Pool *pool, const Names *items);

/* "1 point", "2 points" */
const char *prose_counted(Pool *pool, size_t count, const char *noun);

/* Writes text as the content or a quoted attribute of an XML or HTML element. */
void prose_put_xml(FILE *out, const char *text);

#endif
