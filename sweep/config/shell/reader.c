#include "config/shell/reader.h"

#include <string.h>

enum { DEEPEST = 64 };

static const char word_ends[] = " \t\n;&|<>()";

static const char *here(const ShellReader *reader) {
    return reader->text + reader->at;
}

const char *shell_peek(ShellReader *reader) {
    for (reader->at += strspn(here(reader), " \t"); text_after(here(reader), "\\\n");)
        reader->at += 2 + strspn(here(reader) + 2, " \t");
    if (*here(reader) == '#')
        reader->at += strcspn(here(reader), "\n");
    return reader->is_stuck ? "" : here(reader);
}

bool shell_take(ShellReader *reader, const char *symbol) {
    const bool is_next = text_after(shell_peek(reader), symbol) != NULL;
    reader->at += is_next ? strlen(symbol) : 0;
    return is_next;
}

bool shell_word_is_next(ShellReader *reader, const char *word) {
    const char *after = text_after(shell_peek(reader), word);
    return after && strchr(word_ends, *after);
}

bool shell_take_word(ShellReader *reader, const char *word) {
    return shell_word_is_next(reader, word) && shell_take(reader, word);
}

static bool opens_process(const char *text) {
    return text_after(text, "<(") || text_after(text, ">(");
}

bool shell_has_word(ShellReader *reader) {
    const char *next = shell_peek(reader);
    return !strchr(word_ends, *next) || opens_process(next);
}

bool shell_descend(ShellReader *reader) {
    reader->is_stuck |= reader->depth >= DEEPEST;
    reader->depth += !reader->is_stuck;
    return !reader->is_stuck;
}

static void add(ShellReader *reader, ShellWord *word, char character, ShellPlace place) {
    size_t count = word->text.length;
    *POOL_APPEND(reader->pool, word->places, count) = place;
    text_append_char(reader->pool, &word->text, character);
}

static void finish(ShellReader *reader, ShellWord *word, char quote) {
    size_t count = word->text.length;
    *POOL_APPEND(reader->pool, word->places, count) = (ShellPlace){reader->at, quote};
}

/* Takes one character, or a backslash and the one that it escapes. NULL lets it escape any. */
static void read_character(ShellReader *reader, ShellWord *word, char quote, const char *escapable) {
    const char *at = here(reader);
    const bool is_escaped = *at == '\\' && at[1] && (!escapable || strchr(escapable, at[1]));
    if (!is_escaped || at[1] != '\n')
        add(reader, word, at[is_escaped], (ShellPlace){reader->at, quote});
    reader->at += 1 + (size_t)is_escaped;
}

static bool is_open(ShellReader *reader, char closing) {
    reader->is_stuck |= !*here(reader);
    return !reader->is_stuck && *here(reader) != closing;
}

static void step_over_closing(ShellReader *reader) {
    reader->at += !reader->is_stuck;
}

static void read_backquoted(ShellReader *reader, char quote) {
    ShellWord script = {0};
    for (reader->at++; is_open(reader, '`');)
        read_character(reader, &script, '`', quote ? "$`\\\"" : "$`\\");
    finish(reader, &script, '`');
    step_over_closing(reader);
    *POOL_APPEND(reader->pool, reader->backquoted, reader->backquoted_count) = script;
}

static void read_piece(ShellReader *reader, ShellWord *word, char quote);

/* NOLINTBEGIN(misc-no-recursion): shell_descend bounds the depth */

/* What ${ }, (( )) or an array holds matters only for the commands in it. */
static void pass_brackets(ShellReader *reader, char opening, char closing, char quote) {
    ShellWord unused = {0};
    reader->at++;
    for (size_t open = 0; is_open(reader, closing) || (open > 0 && !reader->is_stuck);) {
        open += *here(reader) == opening;
        open -= *here(reader) == closing;
        read_piece(reader, &unused, quote);
    }
    step_over_closing(reader);
}

static bool is_arithmetic(const char *text) {
    if (!text_after(text, "(("))
        return false;
    size_t open = 1;
    for (text += 2; *text && open > 0; text++)
        open = open + (*text == '(') - (*text == ')');
    return *text == ')';
}

bool shell_take_arithmetic(ShellReader *reader) {
    const bool is_next = is_arithmetic(shell_peek(reader));
    if (is_next)
        pass_brackets(reader, '(', ')', 0);
    return is_next;
}

static bool read_expansion(ShellReader *reader, char quote) {
    const char *at = here(reader);
    if (*at == '`') {
        read_backquoted(reader, quote);
    } else if (*at == '$' && (at[1] == '{' || is_arithmetic(at + 1))) {
        reader->at++;
        pass_brackets(reader, at[1], at[1] == '{' ? '}' : ')', quote);
    } else if (text_after(at, "$(") || (!quote && opens_process(at))) {
        reader->at += 2;
        reader->read_commands(reader);
        reader->is_stuck |= !shell_take(reader, ")");
    } else if (!quote && text_after(at, "$'")) {
        for (reader->at += 2; is_open(reader, '\'');)
            read_character(reader, &(ShellWord){0}, '\'', NULL);
        step_over_closing(reader);
    } else if (*at == '$' && text_identifier_length(at + 1) > 0) {
        reader->at += 1 + text_identifier_length(at + 1);
    } else if (*at == '$' && at[1] && strchr("0123456789?!$#@*-", at[1])) {
        reader->at += 2;
    } else {
        return false;
    }
    return true;
}

static void read_piece(ShellReader *reader, ShellWord *word, char quote) {
    const ShellPlace place = {reader->at, quote};
    const char first = *here(reader);
    if (!shell_descend(reader))
        return;
    if (!quote && first == '\'') {
        for (reader->at++; is_open(reader, first);)
            read_character(reader, word, first, "");
        step_over_closing(reader);
    } else if (!quote && first == '"') {
        for (reader->at++; is_open(reader, first);)
            read_piece(reader, word, first);
        step_over_closing(reader);
    } else if (read_expansion(reader, quote)) {
        add(reader, word, SHELL_EXPANSION, place);
    } else {
        read_character(reader, word, quote, quote ? "$`\\\"\n" : NULL);
    }
    reader->depth--;
}

/* NOLINTEND(misc-no-recursion) */

ShellWord shell_read_word(ShellReader *reader) {
    ShellWord word = {0};
    reader->is_stuck |= !shell_has_word(reader);
    while (!reader->is_stuck && (!strchr(word_ends, *here(reader)) || opens_process(here(reader)))) {
        read_piece(reader, &word, 0);
        /* An array, or a pattern such as @(a|b). */
        if (*here(reader) == '(' && strchr("=@?*+!", here(reader)[-1]))
            pass_brackets(reader, '(', ')', 0);
    }
    finish(reader, &word, 0);
    return word;
}
