/* The reader of each kind of file. One that takes a scanner starts at the list of results, and reports
 * through the scanner; its cases are harvested once the whole file has been read. */
#ifndef SIMSWEEP_IMPORT_TOOLS_H
#define SIMSWEEP_IMPORT_TOOLS_H

#include "import/cases.h"
#include "import/scanner.h"
#include "table/sheet.h"

void hyperfine_read_json(Grouper *grouper, Scanner *scanner, Cases *cases);
bool hyperfine_wrote(const Sheet *sheet);
bool hyperfine_read_csv(Grouper *grouper, Sheet *sheet, Cases *cases, Error *error);
bool hyperfine_harvest(Grouper *grouper, Cases *cases, Error *error);

void gbench_read_context(Grouper *grouper, Scanner *scanner);
void gbench_read_json(Grouper *grouper, Scanner *scanner, Cases *cases);
bool gbench_wrote(const Sheet *sheet);
bool gbench_read_csv(Grouper *grouper, Sheet *sheet, Cases *cases, Error *error);
bool gbench_harvest(Grouper *grouper, Cases *cases, Error *error);

/* Any other table of scale and time. */
bool tidy_read(Grouper *grouper, Sheet *sheet, Error *error);

/* Refuses the flags that only such a table has a use for. */
bool tools_refuse_flags(const Grouper *grouper, const char *tool, bool takes_time, Error *error);

#endif
