/* Failures travel up in the caller's Error; only the command line prints one. */
#ifndef SIMSWEEP_BASE_ERROR_H
#define SIMSWEEP_BASE_ERROR_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { STATUS_OK = 0, STATUS_CLAIM_FAILED = 1, STATUS_BAD_INPUT = 2, STATUS_BROKEN = 3 } ExitStatus;

typedef struct {
    ExitStatus status;
    char message[4096];
} Error;

__attribute__((format(printf, 3, 4))) void error_set(Error *error, ExitStatus status, const char *format,
                                                     ...);
__attribute__((format(printf, 2, 3))) void error_prefix(Error *error, const char *format, ...);

/* Puts "FILE:LINE: " before the message, or "FILE: " for line 0. */
void error_locate(Error *error, const char *file, size_t line);

/* These are false, so that a function can `return fail_input(...)`. */
#define fail_input(error, ...) (error_set(error, STATUS_BAD_INPUT, __VA_ARGS__), false)
#define fail_broken(error, ...) (error_set(error, STATUS_BROKEN, __VA_ARGS__), false)
#define fail_at(error, file, line, ...)                                                                      \
    (error_set(error, STATUS_BAD_INPUT, __VA_ARGS__), error_locate(error, file, line), false)

#endif
