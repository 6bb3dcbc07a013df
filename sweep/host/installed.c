#include "host/installed.h"

#include "base/files.h"
#include "base/text.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

const char *installed_program(Pool *pool, Error *error) {
    const char *program = files_resolve(pool, "/proc/self/exe");
    if (!program)
        error_set(error, STATUS_BROKEN, "cannot find simsweep's own program: %s", strerror(errno));
    return program;
}

const char *installed_file(Pool *pool, const char *relative, Error *error) {
    const char *program = installed_program(pool, error);
    if (!program)
        return NULL;
    const char *folder = dirname(pool_copy(pool, program));
    const char *path = files_resolve(pool, files_join(pool, folder, relative));
    if (!path)
        path = files_resolve(pool, pool_format(pool, "%s/../%s", folder, relative));
    if (!path)
        error_set(error, STATUS_BROKEN,
                  "cannot find %s in %s or the folder above it; install simsweep with 'make install'",
                  relative, folder);
    return path;
}

const char *installed_private_file(Pool *pool, const char *name, Error *error) {
    return installed_file(pool, files_join(pool, "lib/simsweep", name), error);
}

void installed_extend_path(Pool *pool) {
    const char *program = installed_program(pool, &(Error){0});
    const char *folder = program ? dirname(pool_copy(pool, program)) : NULL;
    const char *inherited = getenv("PATH");
    const char *path = inherited ? inherited : "/bin:/usr/bin";
    const Names folders = text_split(pool, path, ':');
    if (folder && !strchr(folder, ':') && !names_have(&folders, folder))
        setenv("PATH", pool_format(pool, "%s:%s", path, folder), 1);
}
