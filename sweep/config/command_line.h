/* A command as typed, with placeholders, turned into something to execute. */
#ifndef SIMSWEEP_CONFIG_COMMAND_LINE_H
#define SIMSWEEP_CONFIG_COMMAND_LINE_H

#include "model/values.h"

typedef struct {
    Names arguments;     /* the words, or a shell and its script if the command uses shell syntax */
    Names environment;   /* NAME=value: how awkward values reach a script without becoming part of it */
    Names words;         /* the plain words either way, some of which may name files */
    Names appended;      /* those of them that follow >> */
    Names parts;         /* the commands whose failure the script reports: see shell/checks.h */
    const char *refusal; /* NULL unless a crash could go unseen */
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
