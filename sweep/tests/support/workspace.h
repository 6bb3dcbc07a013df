/* A temporary folder for a group of tests, and files in it. */
#ifndef SIMSWEEP_TESTS_WORKSPACE_H
#define SIMSWEEP_TESTS_WORKSPACE_H

#include "base/pool.h"

/* cmocka's group setup and teardown. */
int workspace_open(void **state);
int workspace_close(void **state);

/* A path that no earlier call gave, at which nothing lies yet. */
const char *workspace_path(Pool *pool, const char *name);

/* A new file with that text. */
const char *workspace_file(Pool *pool, const char *name, const char *text);

char *workspace_read(Pool *pool, const char *folder, const char *name);
void workspace_write(Pool *pool, const char *folder, const char *name, const char *bytes, size_t length);

/* A copy of text with every `from` replaced. */
char *workspace_replace(Pool *pool, const char *text, const char *from, const char *to);

#endif
