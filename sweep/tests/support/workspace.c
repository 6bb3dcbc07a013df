#include "tests/support/workspace.h"

#include "base/files.h"
#include "tests/unit.h"

#include <stdlib.h>

static char root[] = "/tmp/simsweep-test-XXXXXX";

int workspace_open(void **state) {
    (void)state;
    return mkdtemp(root) ? 0 : -1;
}

int workspace_close(void **state) {
    (void)state;
    return files_remove_tree(root, &(Error){0}) ? 0 : -1;
}

const char *workspace_path(Pool *pool, const char *name) {
    static size_t count;
    const char *folder = pool_format(pool, "%s/%zu", root, ++count);
    assert_true(files_make_folders(folder, &(Error){0}));
    return files_join(pool, folder, name);
}

const char *workspace_file(Pool *pool, const char *name, const char *text) {
    const char *path = workspace_path(pool, name);
    assert_true(files_write(path, text, strlen(text), &(Error){0}));
    return path;
}

char *workspace_read(Pool *pool, const char *folder, const char *name) {
    char *text = NULL;
    size_t length;
    assert_true(files_read(pool, files_join(pool, folder, name), 1 << 26, &text, &length, &(Error){0}));
    return text;
}

void workspace_write(Pool *pool, const char *folder, const char *name, const char *bytes, size_t length) {
    const char *path = files_join(pool, folder, name);
    remove(path); /* replacing a file makes some file systems wait for the disk */
    assert_true(files_write(path, bytes, length, &(Error){0}));
}

char *workspace_replace(Pool *pool, const char *text, const char *from, const char *to) {
    char *replaced = pool_alloc(pool, strlen(text) + 1, strlen(to) + 1);
    char *end = replaced;
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from))
        end = stpcpy(mempcpy(end, text, (size_t)(found - text)), to);
    stpcpy(end, text);
    return replaced;
}
