/* A command as typed, with placeholders, turned into something to execute. */
#ifndef SIMSWEEP_CONFIG_COMMAND_LINE_H
#define SIMSWEEP_CONFIG_COMMAND_LINE_H

#include "model/values.h"

typedef struct {
    Names words;        /* the arguments, if it has no script; otherwise its plain words */
    const char *script; /* for bash, or NULL if the command uses no shell syntax */
    Names environment;  /* NAME=value: how awkward values reach a script without becoming part of it */
} CommandLine;

/* Each value stays one word of plain text, inside quotes or out, and in the script of an `sh -c`. */
CommandLine command_line_build(Pool *pool, const char *text, const Values *values);

/* NULL gives "". */
const char *command_line_without_comments(Pool *pool, const char *text);

/* Reads a command a line at a time. A zeroed one is at the start. */
typedef struct {
    char quote;            /* the open quote, or 0 */
    char outer_quotes[32]; /* those that $( has suspended */
    size_t depth;
    bool is_escaped;
    bool is_in_word;
    bool is_in_comment;
} ShellLexer;

/* Takes one more line, and says whether the command goes on: a quote is open, or it ends in a backslash. */
bool command_line_continues(ShellLexer *lexer, const char *line);

/* Text that a shell, and command_line_build, read as exactly this one word. */
const char *command_line_quote(Pool *pool, const char *word);

#endif
