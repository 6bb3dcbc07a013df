/* Whole files and folders. */
#ifndef SIMSWEEP_BASE_FILES_H
#define SIMSWEEP_BASE_FILES_H

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>

/* Reads a file of at most `limit` bytes, and ends the text with a NUL. Failure is bad input. */
bool files_read(Pool *pool, const char *path, size_t limit, char **text, size_t *length, Error *error);

/* A file that appears whole or not at all. A device, pipe or link, such as /dev/stdout, is written in
 * place. */
typedef struct {
    FILE *stream;
    const char *path;
    char *temporary;
} OutputFile;

bool files_create(OutputFile *file, const char *path, Error *error);

/* Opens a file to add to its end, in place. */
bool files_append(OutputFile *file, const char *path, Error *error);

/* Closes the file, and fails if any write to it did. */
bool files_commit(OutputFile *file, Error *error);

bool files_write(const char *path, const void *bytes, size_t length, Error *error);

/* Like mkdir -p. */
bool files_make_folders(const char *path, Error *error);

/* Like rm -rf: it follows no link, and a missing path is no failure. */
bool files_remove_tree(const char *path, Error *error);

bool files_is_folder(const char *path);

/* The paths of the folder's entries whose names start so, in order. A folder that cannot be read has none. */
Names files_starting_with(Pool *pool, const char *folder, const char *prefix);

/* `name` if it is absolute, otherwise folder/name. */
const char *files_join(Pool *pool, const char *folder, const char *name);

/* What follows the folder in the path, which is "" for the folder itself; NULL for a path elsewhere. */
const char *files_within(const char *path, const char *folder);

/* The absolute path without links, or NULL with errno set. */
const char *files_resolve(Pool *pool, const char *path);

#endif
