/* The reader of each kind of file. One that takes a scanner starts at the list of results, and reports
 * through the scanner; its cases are harvested once the whole file has been read. */
#ifndef SIMSWEEP_STORE_TOOLS_H
#define SIMSWEEP_STORE_TOOLS_H

#include "store/cases.h"
#include "store/scanner.h"
#include "store/sheet.h"

void hyperfine_read_json(Harvest *harvest, Scanner *scanner, Cases *cases);
bool hyperfine_wrote(const Sheet *sheet);
bool hyperfine_read_csv(Harvest *harvest, Sheet *sheet, Cases *cases, Error *error);
bool hyperfine_harvest(Harvest *harvest, Cases *cases, Error *error);

void gbench_read_context(Harvest *harvest, Scanner *scanner);
void gbench_read_json(Harvest *harvest, Scanner *scanner, Cases *cases);
bool gbench_wrote(const Sheet *sheet);
bool gbench_read_csv(Harvest *harvest, Sheet *sheet, Cases *cases, Error *error);
bool gbench_harvest(Harvest *harvest, Cases *cases, Error *error);

/* Any other table of scale and time. */
bool tidy_read(Harvest *harvest, Sheet *sheet, Error *error);

/* Refuses the flags that only such a table has a use for. */
bool tools_refuse_flags(const Harvest *harvest, const char *tool, bool takes_time, Error *error);

#endif
