#include "model/file_use.h"

#include <stdlib.h>
#include <string.h>

static int by_path(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool paths_have(const Names *paths, const char *path) {
    return paths->count > 0 && bsearch(&path, paths->items, paths->count, sizeof path, by_path);
}

void paths_merge(Pool *pool, Names *paths, const Names *more) {
    const size_t known = paths->count;
    for (size_t i = 0; i < more->count; i++)
        if (!paths_have(&(Names){paths->items, known}, more->items[i]))
            names_append(pool, paths, pool_copy(pool, more->items[i]));
    if (paths->count > known)
        qsort(paths->items, paths->count, sizeof *paths->items, by_path);
}

void file_use_merge(Pool *pool, FileUse *files, const FileUse *more) {
    files->is_seen &= more->is_seen;
    paths_merge(pool, &files->read, &more->read);
    paths_merge(pool, &files->written, &more->written);
    if (!files->refused && more->refused)
        files->refused = pool_copy(pool, more->refused);
}
