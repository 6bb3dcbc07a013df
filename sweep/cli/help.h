/* Help for the terminal, from the tables of commands, options and config keys. */
#ifndef SIMSWEEP_CLI_HELP_H
#define SIMSWEEP_CLI_HELP_H

#include "cli/options.h"
#include "config/keys.h"

#include <stdio.h>

#define HELP_TAGLINE "Run a simulator at growing scales, and find where it crosses its budget"

typedef struct {
    const char *term;
    const char *meaning;
} HelpItem;

typedef struct {
    HelpItem *items;
    size_t count;
} HelpList;

/* The lists that every form of the reference is made from. */
HelpList help_commands(Pool *pool);
HelpList help_options(Pool *pool); /* each once, with the commands that take it */
HelpList help_keys(Pool *pool, const char *section);
HelpList help_statuses(Pool *pool);
Names help_sections(Pool *pool);

/* Terms in a column, with their meanings wrapped beside them. */
void help_print_list(FILE *out, const HelpList *list);

void help_overview(FILE *out);
void help_command(Pool *pool, FILE *out, CommandId command);
void help_config(Pool *pool, FILE *out);

#endif
