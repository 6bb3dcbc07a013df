#include "world/error.h"

#include <stdarg.h>
#include <stdio.h>

EcoStatus eco_fail(EcoError *error, EcoStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}

EcoStatus eco_explain(EcoError *error, EcoStatus status, const char *format, ...) {
    const EcoError cause = *error;
    EcoError context;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context.message, sizeof context.message, format, arguments);
    va_end(arguments);
    return eco_fail(error, status, "%s: %s", context.message, cause.message);
}
