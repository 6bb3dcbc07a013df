#include "config/command_line.h"

#include "config/template.h"

#include <ctype.h>
#include <string.h>

typedef enum {
    PART_LITERAL,
    PART_QUOTING, /* a quote or backslash, which starts a word but adds nothing to it */
    PART_BREAK,   /* between words */
    PART_NOTHING,
    PART_SYNTAX
} Part;

static Part read_unquoted(ShellLexer *lexer, char character) {
    if (character == '\'' || character == '"') {
        lexer->quote = character;
        return PART_QUOTING;
    }
    if (character == ' ' || character == '\t')
        return PART_BREAK;
    if (character == '#' && !lexer->is_in_word) {
        lexer->is_in_comment = true;
        return PART_NOTHING;
    }
    if (character == ')' && lexer->depth > 0)
        lexer->quote = lexer->outer_quotes[--lexer->depth];
    const bool is_syntax = strchr("|&;<>()$`*?[\n", character) || (character == '~' && !lexer->is_in_word);
    return is_syntax ? PART_SYNTAX : PART_LITERAL;
}

static Part classify(ShellLexer *lexer, const char *start, const char *at) {
    if (lexer->is_escaped) {
        lexer->is_escaped = false;
        return *at == '\n' ? PART_NOTHING : PART_LITERAL;
    }
    if (lexer->is_in_comment) {
        lexer->is_in_comment = *at != '\n';
        return lexer->is_in_comment ? PART_NOTHING : PART_SYNTAX;
    }
    if (lexer->quote && *at == lexer->quote) {
        lexer->quote = 0;
        return PART_QUOTING;
    }
    if (lexer->quote == '\'')
        return PART_LITERAL;
    if (*at == '\\' && (!lexer->quote || strchr("$`\"\\\n", at[1]))) {
        lexer->is_escaped = true;
        return PART_NOTHING;
    }
    const bool opens_bracket = *at == '(' && (!lexer->quote || (at > start && at[-1] == '$'));
    if (opens_bracket && lexer->depth < sizeof lexer->outer_quotes) {
        lexer->outer_quotes[lexer->depth++] = lexer->quote;
        lexer->quote = 0;
    }
    if (lexer->quote)
        return *at == '$' || *at == '`' ? PART_SYNTAX : PART_LITERAL;
    return read_unquoted(lexer, *at);
}

static Part read_character(ShellLexer *lexer, const char *start, const char *at) {
    const Part part = classify(lexer, start, at);
    if (part != PART_NOTHING)
        lexer->is_in_word = part != PART_BREAK && !(part == PART_SYNTAX && strchr("|&;<>(\n", *at));
    return part;
}

bool command_line_continues(ShellLexer *lexer, const char *line) {
    for (const char *at = line; *at; at++)
        read_character(lexer, line, at);
    const bool continues = lexer->quote || lexer->is_escaped;
    const char *newline = "\n";
    read_character(lexer, newline, newline);
    return continues;
}

static bool is_plain(const char *word) {
    for (const char *at = word; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("_./:,+@%-", *at))
            return false;
    return *word != '\0';
}

const char *command_line_quote(Pool *pool, const char *word) {
    if (is_plain(word))
        return word;
    Text quoted = {0};
    text_append_char(pool, &quoted, '\'');
    for (; *word; word++)
        text_append(pool, &quoted, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    text_append_char(pool, &quoted, '\'');
    return text_string(&quoted);
}

/* An assignment, keyword or built-in has no program of its own. */
static bool starts_with_shell_word(const char *text) {
    static const char *const shell_words[] = {
        "!",  ".",    ":",   "{",     "case", "cd",     "command", "eval",  "exec",  "exit", "export", "for",
        "if", "read", "set", "times", "trap", "ulimit", "umask",   "unset", "until", "wait", "while"};
    const size_t length = strcspn(text, " \t");
    for (size_t i = 0; i < COUNT_OF(shell_words); i++)
        if (strlen(shell_words[i]) == length && strncmp(text, shell_words[i], length) == 0)
            return true;
    return text[text_identifier_length(text)] == '=';
}

static const char *script_text(Pool *pool, CommandLine *command, char quote, const char *value) {
    if (is_plain(value))
        return value;
    const char *variable = pool_format(pool, "SIMSWEEP_VALUE_%zu", command->environment.count);
    *POOL_APPEND(pool, command->environment.items, command->environment.count) =
        pool_format(pool, "%s=%s", variable, value);
    const char *opening = quote == '\'' ? "'\"" : (quote ? "" : "\"");
    const char *closing = quote == '\'' ? "\"'" : opening;
    return pool_format(pool, "%s${%s}%s", opening, variable, closing);
}

static void end_word(Pool *pool, Names *words, Text *word) {
    if (word->bytes)
        *POOL_APPEND(pool, words->items, words->count) = word->bytes;
    *word = (Text){0};
}

CommandLine command_line_build(Pool *pool, const char *text, const Values *values) {
    CommandLine command = {0};
    ShellLexer lexer = {0};
    Text script = {0};
    Text word = {0};
    bool needs_shell = starts_with_shell_word(text);
    for (size_t at = 0, length = 1; text[at]; at += length) {
        length = 1;
        const char *value = lexer.is_escaped || lexer.is_in_comment
                                ? NULL
                                : template_value_at(pool, text, at, values, &length);
        if (value) {
            text_append(pool, &script, script_text(pool, &command, lexer.quote, value));
            text_append(pool, &word, value);
            lexer.is_in_word = true;
            continue;
        }
        text_append_char(pool, &script, text[at]);
        const Part part = read_character(&lexer, text, text + at);
        needs_shell |= part == PART_SYNTAX;
        if (part == PART_LITERAL || part == PART_QUOTING)
            text_append_bytes(pool, &word, text + at, part == PART_LITERAL);
        else if (part != PART_NOTHING)
            end_word(pool, &command.words, &word);
    }
    end_word(pool, &command.words, &word);

    if (!needs_shell)
        return (CommandLine){.arguments = command.words, .words = command.words};
    const char *const shell[] = {"/bin/sh", "-c", text_string(&script)};
    for (size_t i = 0; i < COUNT_OF(shell); i++)
        *POOL_APPEND(pool, command.arguments.items, command.arguments.count) = shell[i];
    return command;
}
