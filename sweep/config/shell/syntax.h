/* Finds each command in a script for sh or bash, and what becomes of its exit status. */
#ifndef SIMSWEEP_CONFIG_SHELL_SYNTAX_H
#define SIMSWEEP_CONFIG_SHELL_SYNTAX_H

#include "config/shell/reader.h"

/* All but the last two also hold for the commands within one. */
enum {
    SHELL_TESTED = 1, /* if, while, !, && or || acts on its status */
    SHELL_FORKED = 2, /* it may run in a subshell */
    SHELL_BACKGROUND = 4,
    SHELL_SUBSTITUTED = 8,
    SHELL_PIPED = 16, /* into another command */
    SHELL_REDIRECTED = 32
};

typedef struct {
    size_t start;
    size_t end;
    unsigned context;
    bool is_compound;
    size_t first_inner; /* the commands from this one up to itself lie within it */
    ShellWord *words;   /* of a simple command, without its assignments and redirections */
    size_t word_count;
} ShellCommand;

typedef struct {
    ShellCommand *commands; /* each comes after those within it */
    size_t count;
    Names functions;
    ShellWord *backquoted;
    size_t backquoted_count;
    size_t stuck_at; /* NOT_FOUND if all of it was understood */
} ShellScript;

ShellScript shell_parse(Pool *pool, const char *text);

#endif
