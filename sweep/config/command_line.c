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
    static const char *const shell_words[] = {"!",       ".",     ":",     "{",      "case",   "cd",
                                              "command", "eval",  "exec",  "exit",   "export", "for",
                                              "if",      "read",  "set",   "source", "times",  "trap",
                                              "ulimit",  "umask", "unset", "until",  "wait",   "while"};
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

typedef struct {
    Pool *pool;
    CommandLine command;
    ShellLexer lexer;
    ShellLexer word_lexer; /* reads the word as a nested shell would */
    Text script;
    Text word;
    bool needs_shell;
    bool has_nested_value;
} Builder;

static void end_word(Builder *builder) {
    names_append(builder->pool, &builder->command.words, builder->word.bytes);
    builder->word = (Text){0};
    builder->word_lexer = (ShellLexer){0};
}

/* Whether the next word is read again as shell, as after eval or `sh -e -c`. */
static bool script_follows(const Names *words) {
    const char *last = words->count > 0 ? words->items[words->count - 1] : "";
    bool has_c = false;
    for (size_t i = words->count; i-- > 0;) {
        const char *word = words->items[i];
        if (has_c && names_have(&(Names){(const char *[]){"sh", "bash", "dash", "ash", "ksh", "zsh"}, 6},
                                basename(word)))
            return true;
        if (!has_c && *word != '-')
            break;
        has_c |= word[0] == '-' && word[1] != '-' && strchr(word, 'c');
        if (*word != '-' && *word != '+' && (i == 0 || !strchr("-+", *words->items[i - 1])))
            break;
    }
    return text_equal(last, "eval");
}

static void add_value(Builder *builder, const char *value) {
    Pool *pool = builder->pool;
    if (script_follows(&builder->command.words)) {
        builder->has_nested_value = true;
        value = script_text(pool, &builder->command, builder->word_lexer.quote, value);
    }
    text_append(pool, &builder->script, script_text(pool, &builder->command, builder->lexer.quote, value));
    text_append(pool, &builder->word, value);
    builder->lexer.is_in_word = builder->word_lexer.is_in_word = true;
}

static void add_character(Builder *builder, const char *text, const char *at) {
    text_append_char(builder->pool, &builder->script, *at);
    const Part part = read_character(&builder->lexer, text, at);
    builder->needs_shell |= part == PART_SYNTAX;
    if (part == PART_LITERAL)
        read_character(&builder->word_lexer, text, at);
    if (part == PART_LITERAL || part == PART_QUOTING)
        text_append_bytes(builder->pool, &builder->word, at, part == PART_LITERAL);
    else if (part != PART_NOTHING)
        end_word(builder);
}

CommandLine command_line_build(Pool *pool, const char *text, const Values *values) {
    Builder builder = {.pool = pool, .needs_shell = starts_with_shell_word(text)};
    for (size_t at = 0, length = 1; text[at]; at += length) {
        length = 1;
        const bool is_inert = builder.lexer.is_escaped || builder.lexer.is_in_comment;
        const char *value = is_inert ? NULL : template_value_at(pool, text, at, values, &length);
        if (value)
            add_value(&builder, value);
        else
            add_character(&builder, text, text + at);
    }
    end_word(&builder);
    if (!builder.needs_shell && !builder.has_nested_value)
        builder.command.environment = (Names){0};
    builder.command.script = builder.needs_shell ? text_string(&builder.script) : NULL;
    return builder.command;
}

const char *command_line_without_comments(Pool *pool, const char *text) {
    ShellLexer lexer = {0};
    Text kept = {0};
    for (const char *at = text; at && *at; at++) {
        read_character(&lexer, text, at);
        if (!lexer.is_in_comment)
            text_append_char(pool, &kept, *at);
    }
    return text_string(&kept);
}
