#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, ExitStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_prefix(Error *error, const char *format, ...) {
    char prefix[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);

    const Error inner = *error;
    error_set(error, inner.status, "%s%s", prefix, inner.message);
}

void error_locate(Error *error, const char *file, size_t line) {
    if (line > 0)
        error_prefix(error, "%s:%zu: ", file, line);
    else
        error_prefix(error, "%s: ", file);
}
