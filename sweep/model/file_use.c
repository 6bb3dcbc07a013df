#include "model/file_use.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int by_path(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool paths_have(const Names *paths, const char *path) {
    return paths->count > 0 && bsearch(&path, paths->items, paths->count, sizeof path, by_path);
}

bool paths_cover(const Names *paths, const char *path) {
    char above[PATH_MAX];
    snprintf(above, sizeof above, "%s", path);
    for (char *end = above + strlen(above); paths->count > 0 && end; end = strrchr(above, '/')) {
        *end = '\0';
        if (paths_have(paths, above))
            return true;
    }
    return false;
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
    const bool had_programs = files->programs.count > 0;
    files->is_seen &= more->is_seen;
    paths_merge(pool, &files->read, &more->read);
    paths_merge(pool, &files->written, &more->written);
    for (size_t i = 0; i < more->programs.count && !had_programs; i++)
        names_add(pool, &files->programs, more->programs.items[i]);
    if (!files->obstacle && more->obstacle)
        files->obstacle = pool_copy(pool, more->obstacle);
    if (!files->refused && more->refused)
        files->refused = pool_copy(pool, more->refused);
}

void paths_leave_out(Names *paths, const char *folder) {
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++)
        if (!paths_cover(&(Names){&folder, 1}, paths->items[i]))
            paths->items[kept++] = paths->items[i];
    paths->count = kept;
}

void file_use_leave_out(FileUse *files, const char *folder) {
    paths_leave_out(&files->read, folder);
    paths_leave_out(&files->written, folder);
}
