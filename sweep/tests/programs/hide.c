/* Preloaded, it stands in for a kernel that lacks the files whose name is $HIDDEN. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

int open(const char *path, int flags, ...) { /* NOLINT(readability-inconsistent-declaration-parameter-name) */
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    const char *hidden = getenv("HIDDEN");
    if (!hidden || strcmp(basename(path), hidden) != 0)
        return openat(AT_FDCWD, path, flags, mode);
    errno = ENOENT;
    return -1;
}
