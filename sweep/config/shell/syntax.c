#include "config/shell/syntax.h"

#include <string.h>

typedef struct {
    ShellReader reader;
    ShellScript script;
    Names document_ends; /* of the here-documents that start at the next line */
} ShellParser;

static void read_list(ShellParser *parser);

static void mark(ShellParser *parser, size_t first, unsigned context) {
    for (size_t i = first; i < parser->script.count; i++)
        parser->script.commands[i].context |= context;
}

static void require(ShellParser *parser, bool is_there) {
    parser->reader.is_stuck |= !is_there;
}

/* NOLINTBEGIN(misc-no-recursion): shell_descend bounds the depth */

static void read_marked_list(ShellParser *parser, unsigned context) {
    const size_t first = parser->script.count;
    read_list(parser);
    mark(parser, first, context);
}

static void read_substitution(ShellReader *reader) {
    read_marked_list((ShellParser *)reader, SHELL_FORKED | SHELL_SUBSTITUTED);
}

static void pass_document(ShellReader *reader, const char *end) {
    for (bool is_last = false; !is_last && reader->text[reader->at];) {
        const char *line = reader->text + reader->at + strspn(reader->text + reader->at, "\t");
        const size_t length = strcspn(line, "\n");
        is_last = text_after(line, end) == line + length;
        reader->at = (size_t)(line - reader->text) + length + (line[length] == '\n');
    }
}

static bool take_newlines(ShellParser *parser) {
    bool has_taken = false;
    for (; shell_take(&parser->reader, "\n"); has_taken = true) {
        for (size_t i = 0; i < parser->document_ends.count; i++)
            pass_document(&parser->reader, parser->document_ends.items[i]);
        parser->document_ends = (Names){0};
    }
    return has_taken;
}

static bool take_redirection(ShellParser *parser) {
    ShellReader *reader = &parser->reader;
    const char *start = shell_peek(reader);
    const char *arrow = start + (text_after(start, "&>") ? 1 : strspn(start, "0123456789"));
    if ((*arrow != '<' && *arrow != '>') || arrow[1] == '(')
        return false;
    const size_t arrows = strspn(arrow, "<>");
    const bool is_document = arrows == 2 && text_after(arrow, "<<");
    const bool has_modifier = arrow[arrows] && strchr(is_document ? "-" : "&|", arrow[arrows]);
    reader->at += (size_t)(arrow - start) + arrows + has_modifier;
    const ShellWord word = shell_read_word(reader);
    if (is_document)
        *POOL_APPEND(reader->pool, parser->document_ends.items, parser->document_ends.count) =
            text_string(&word.text);
    return true;
}

static void read_body(ShellParser *parser) {
    require(parser, shell_take_word(&parser->reader, "do"));
    read_list(parser);
    require(parser, shell_take_word(&parser->reader, "done"));
}

static void read_while(ShellParser *parser) {
    read_marked_list(parser, SHELL_TESTED);
    read_body(parser);
}

static void read_for(ShellParser *parser) {
    ShellReader *reader = &parser->reader;
    if (!shell_take_arithmetic(reader))
        shell_read_word(reader);
    take_newlines(parser);
    if (shell_take_word(reader, "in"))
        while (shell_has_word(reader))
            shell_read_word(reader);
    shell_take(reader, ";");
    take_newlines(parser);
    read_body(parser);
}

static void read_if(ShellParser *parser) {
    do {
        read_marked_list(parser, SHELL_TESTED);
        require(parser, shell_take_word(&parser->reader, "then"));
        read_list(parser);
    } while (shell_take_word(&parser->reader, "elif"));
    if (shell_take_word(&parser->reader, "else"))
        read_list(parser);
    require(parser, shell_take_word(&parser->reader, "fi"));
}

static void read_case(ShellParser *parser) {
    ShellReader *reader = &parser->reader;
    shell_read_word(reader);
    take_newlines(parser);
    require(parser, shell_take_word(reader, "in"));
    for (take_newlines(parser); !reader->is_stuck && !shell_take_word(reader, "esac");
         take_newlines(parser)) {
        shell_take(reader, "(");
        do
            shell_read_word(reader);
        while (shell_take(reader, "|"));
        require(parser, shell_take(reader, ")"));
        read_list(parser);
        require(parser, shell_take(reader, ";;&") || shell_take(reader, ";;") || shell_take(reader, ";&") ||
                            shell_word_is_next(reader, "esac"));
    }
}

static void read_group(ShellParser *parser) {
    read_list(parser);
    require(parser, shell_take_word(&parser->reader, "}"));
}

static void read_double_brackets(ShellParser *parser) {
    ShellReader *reader = &parser->reader;
    while (!reader->is_stuck && !shell_take_word(reader, "]]")) {
        if (shell_has_word(reader) || !*shell_peek(reader))
            shell_read_word(reader);
        else
            reader->at++;
    }
}

static const struct {
    const char *keyword;
    void (*read)(ShellParser *parser);
} compounds[] = {{"{", read_group}, {"if", read_if},     {"while", read_while},       {"until", read_while},
                 {"for", read_for}, {"case", read_case}, {"[[", read_double_brackets}};

static size_t next_compound(ShellReader *reader) {
    size_t i = 0;
    while (i < COUNT_OF(compounds) && !shell_word_is_next(reader, compounds[i].keyword))
        i++;
    return i;
}

static bool take_compound(ShellParser *parser) {
    ShellReader *reader = &parser->reader;
    const size_t kind = next_compound(reader);
    if (kind < COUNT_OF(compounds)) {
        shell_take(reader, compounds[kind].keyword);
        compounds[kind].read(parser);
    } else if (*shell_peek(reader) != '(') {
        return false;
    } else if (!shell_take_arithmetic(reader)) {
        reader->at++;
        read_marked_list(parser, SHELL_FORKED);
        require(parser, shell_take(reader, ")"));
    }
    return true;
}

/* Its body may be called from anywhere. */
static bool take_function(ShellParser *parser) {
    ShellReader *reader = &parser->reader;
    const bool has_keyword = shell_take_word(reader, "function");
    const char *name = shell_peek(reader);
    const size_t length = text_identifier_length(name);
    const char *bracket = name + length + strspn(name + length, " \t");
    const bool has_brackets = *bracket == '(' && bracket[1 + strspn(bracket + 1, " \t")] == ')';
    if (!has_keyword && (length == 0 || !has_brackets))
        return false;
    names_add(reader->pool, &parser->script.functions, pool_copy_n(reader->pool, name, length));
    reader->at += length;
    require(parser, length > 0 && (!shell_take(reader, "(") || shell_take(reader, ")")));
    take_newlines(parser);
    const size_t first = parser->script.count;
    require(parser, take_compound(parser));
    mark(parser, first, SHELL_TESTED | SHELL_FORKED);
    while (take_redirection(parser))
        continue;
    return true;
}

static bool is_assignment(const char *text) {
    const size_t length = text_identifier_length(text);
    return length > 0 && (text[length] == '=' || text[length] == '[' || text_after(text + length, "+="));
}

static void read_command(ShellParser *parser) {
    ShellReader *reader = &parser->reader;
    if (take_function(parser))
        return;
    ShellCommand command = {.start = reader->at, .first_inner = parser->script.count};
    command.is_compound = take_compound(parser);
    for (command.end = reader->at;; command.end = reader->at) {
        if (take_redirection(parser))
            command.context |= SHELL_REDIRECTED;
        else if (command.is_compound || !shell_has_word(reader))
            break;
        else if (command.word_count == 0 && is_assignment(shell_peek(reader)))
            shell_read_word(reader);
        else {
            const ShellWord word = shell_read_word(reader);
            *POOL_APPEND(reader->pool, command.words, command.word_count) = word;
        }
    }
    require(parser, command.end > command.start);
    *POOL_APPEND(reader->pool, parser->script.commands, parser->script.count) = command;
}

/* Before a simple command, `time` may be a program, and is read as one. */
static void take_time_keyword(ShellReader *reader) {
    const size_t start = reader->at;
    if (!shell_take_word(reader, "time"))
        return;
    shell_take_word(reader, "-p");
    if (next_compound(reader) == COUNT_OF(compounds) && *shell_peek(reader) != '(')
        reader->at = start;
}

/* Gives where its last part starts, which is the one whose status counts. */
static size_t read_pipeline(ShellParser *parser) {
    ShellReader *reader = &parser->reader;
    const size_t first = parser->script.count;
    const bool is_negated = shell_take_word(reader, "!");
    take_time_keyword(reader);
    size_t last = first;
    for (read_command(parser); !text_after(shell_peek(reader), "||") && shell_take(reader, "|");) {
        shell_take(reader, "&");
        if (parser->script.count > last)
            parser->script.commands[parser->script.count - 1].context |= SHELL_PIPED;
        take_newlines(parser);
        last = parser->script.count;
        read_command(parser);
    }
    mark(parser, first, last > first ? SHELL_FORKED : 0);
    mark(parser, last, is_negated ? SHELL_TESTED : 0);
    return last;
}

static bool ends_list(ShellReader *reader) {
    static const char *const closers[] = {"then", "elif", "else", "fi", "do", "done", "esac", "}"};
    for (size_t i = 0; i < COUNT_OF(closers); i++)
        if (shell_word_is_next(reader, closers[i]))
            return true;
    return strchr(");", *shell_peek(reader)) != NULL;
}

static bool take_semicolon(ShellReader *reader) {
    const char *next = shell_peek(reader);
    return !text_after(next, ";;") && !text_after(next, ";&") && shell_take(reader, ";");
}

static void read_list(ShellParser *parser) {
    ShellReader *reader = &parser->reader;
    if (!shell_descend(reader))
        return;
    take_newlines(parser);
    for (bool has_more = true; has_more && !ends_list(reader); has_more |= take_newlines(parser)) {
        const size_t first = parser->script.count;
        for (size_t last = read_pipeline(parser); shell_take(reader, "&&") || shell_take(reader, "||");) {
            mark(parser, last, SHELL_TESTED);
            take_newlines(parser);
            last = read_pipeline(parser);
        }
        has_more = shell_take(reader, "&");
        mark(parser, first, has_more ? SHELL_FORKED | SHELL_BACKGROUND : 0);
        has_more = has_more || take_semicolon(reader);
    }
    reader->depth--;
}

/* NOLINTEND(misc-no-recursion) */

ShellScript shell_parse(Pool *pool, const char *text) {
    ShellParser parser = {.reader = {.pool = pool, .text = text, .read_commands = read_substitution}};
    read_list(&parser);
    require(&parser, !*shell_peek(&parser.reader));
    parser.script.backquoted = parser.reader.backquoted;
    parser.script.backquoted_count = parser.reader.backquoted_count;
    parser.script.stuck_at = parser.reader.is_stuck ? parser.reader.at : NOT_FOUND;
    return parser.script;
}
