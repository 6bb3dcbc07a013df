/* Files whose names simsweep chooses, such as report.html, in a folder that may be the user's. Each ends with
 * a mark, and only a file that has the mark is ever replaced. */
#ifndef SIMSWEEP_BASE_OWN_FILES_H
#define SIMSWEEP_BASE_OWN_FILES_H

#include "base/files.h"

/* The mark of a page, an SVG picture or Markdown. */
#define OWN_FILE_MARK "<!-- made by simsweep -->\n"

/* As files_create, for .html, .svg, .md, .png or .pdf. If the name is taken by anything else, file->path
 * becomes NAME-2.html, or the first such name that is not. */
bool own_file_create(Pool *pool, OutputFile *file, const char *path, Error *error);

bool own_file_commit(OutputFile *file, Error *error);

#endif
