/* Fits a report to a screen. */
#ifndef SIMSWEEP_REPORT_TEXT_SCREEN_H
#define SIMSWEEP_REPORT_TEXT_SCREEN_H

#include "report/text/writer.h"

/* Writes the sections as fully as the lines allowed for that many curves permit. Warnings and failures are
 * never left out, so many of them can overrun. */
void screen_write(FILE *out, size_t curves, Sections *sections, const void *subject);

#endif
