/* What every report.html is made of. */
#ifndef SIMSWEEP_REPORT_TEXT_PAGE_H
#define SIMSWEEP_REPORT_TEXT_PAGE_H

#include "report/chart/chart.h"
#include "report/text/writer.h"

Writer page_open(FILE *out, const char *title);
void page_figures(Writer *writer, Charts charts);
void page_close(Writer *writer);

#endif
