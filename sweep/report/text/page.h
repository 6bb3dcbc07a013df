/* What every report.html is made of. */
#ifndef SIMSWEEP_REPORT_TEXT_PAGE_H
#define SIMSWEEP_REPORT_TEXT_PAGE_H

#include "report/chart/chart.h"
#include "report/text/writer.h"

void page_write(FILE *out, const char *title, Sections *sections, const void *subject);
void page_figures(Writer *writer, Charts charts);

#endif
