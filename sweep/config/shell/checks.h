/* A shell gives only its last status, so `sim | tee log` or `sim; echo done` would hide a crash. This puts a
 * check after each command of a script, and of each `sh -c` within it. A check that fails writes a line to
 * the script's original stderr, whatever has been redirected since, and leaves the status as it was. */
#ifndef SIMSWEEP_CONFIG_SHELL_CHECKS_H
#define SIMSWEEP_CONFIG_SHELL_CHECKS_H

#include "base/text.h"

#define SHELL_FAILURE_START "simsweep: part "

/* Matches that line, and captures the number of the part as its name, and its status as its value. */
#define SHELL_FAILURE_PATTERN SHELL_FAILURE_START "(?<name>\\d+) ended with status (\\d+)$"

typedef struct {
    const char *text;
    Names parts;         /* each checked command as it was typed, by its number */
    const char *refusal; /* NULL unless a crash could go unseen; it gives the rewrite */
} CheckedScript;

/* The text still has its placeholders. One command alone is left as it is. Without is_script, no shell will
 * run the text itself. */
CheckedScript shell_add_checks(Pool *pool, const char *text, bool is_script);

#endif
