/* Reads the words of a shell script, with their quotes and expansions. The grammar is in syntax.h. */
#ifndef SIMSWEEP_CONFIG_SHELL_READER_H
#define SIMSWEEP_CONFIG_SHELL_READER_H

#include "base/text.h"

/* Stands in a word's text for what only the running shell knows, such as $HOME. */
#define SHELL_EXPANSION '\1'

/* Where a character of a word was typed, and in which quotes, if any: ', " or `. */
typedef struct {
    size_t offset;
    char quote;
} ShellPlace;

typedef struct {
    Text text;          /* without its quoting */
    ShellPlace *places; /* of each character, and then of the end */
} ShellWord;

typedef struct ShellReader ShellReader;

struct ShellReader {
    Pool *pool;
    const char *text;
    size_t at;
    size_t depth;
    bool is_stuck; /* it met something that it cannot read, at or before `at` */

    /* Reads the commands within $( ) or <( ), up to the closing bracket. */
    void (*read_commands)(ShellReader *reader);
    ShellWord *backquoted; /* each is a script of its own */
    size_t backquoted_count;
};

/* Passes over blanks and a comment, and gives what follows. */
const char *shell_peek(ShellReader *reader);

/* Each takes that operator or unquoted word, if it comes next. */
bool shell_take(ShellReader *reader, const char *symbol);
bool shell_take_word(ShellReader *reader, const char *word);

bool shell_word_is_next(ShellReader *reader, const char *word);
bool shell_has_word(ShellReader *reader);
ShellWord shell_read_word(ShellReader *reader);

/* Takes (( ... )), if it comes next. */
bool shell_take_arithmetic(ShellReader *reader);

/* Goes one level deeper, unless that is too deep or the reader is stuck. The caller then lowers `depth`. */
bool shell_descend(ShellReader *reader);

#endif
