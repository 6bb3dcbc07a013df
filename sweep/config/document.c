#include "config/document.h"

#include "config/command_line.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_KEY = 126 };

typedef struct {
    Pool *pool;
    const char *file;
    bool has_lines;
    const char *rest;
    const char *line;
    size_t line_number;
    Document *document;
    Error *error;
} IniReader;

static size_t shown_line(const IniReader *reader) {
    return reader->has_lines ? reader->line_number : 0;
}

static const char *next_line(IniReader *reader) {
    if (!*reader->rest)
        return NULL;
    const char *start = reader->rest;
    const size_t length = strcspn(start, "\r\n");
    const char *after_crlf = text_after(start + length, "\r\n");
    reader->rest = after_crlf ? after_crlf : start + length + (start[length] != '\0');
    reader->line_number++;
    return length > 0 ? pool_copy_n(reader->pool, start, length) : "";
}

/* Text that is pasted from a page often has no-break spaces. Each becomes two plain ones, from `text` up to
 * the first of the `ends`, so that positions in the line stay as they were. */
static char *with_plain_spaces(Pool *pool, const char *text, const char *ends) {
    char *copy = pool_copy(pool, text);
    const char *end = copy + strcspn(copy, ends);
    for (char *space = copy; (space = strstr(space, "\xC2\xA0")) && space < end;)
        space[0] = space[1] = ' ';
    return copy;
}

/* The first ] with only a comment after it, so that a name may hold any character. */
static const char *header_end(const char *line) {
    for (const char *end = strchr(line, ']'); end; end = strchr(end + 1, ']'))
        if (strchr("#;", end[1 + strspn(end + 1, " \t")]))
            return end;
    return NULL;
}

Section *document_add_section(Pool *pool, Document *document, const char *file, const char *kind,
                              const char *name) {
    Section *section = POOL_APPEND(pool, document->sections, document->section_count);
    *section = (Section){.kind = kind, .name = text_trim(pool, name, strlen(name)), .file = file};
    return section;
}

bool section_add(Pool *pool, Section *section, Entry entry, Error *error) {
    if (section->entry_count == SECTION_MAX_ENTRIES)
        return fail_at(error, section->file, entry.line, "more than the limit of %d keys in a section",
                       SECTION_MAX_ENTRIES);
    for (size_t i = 0; i < section->entry_count; i++)
        if (text_equal(section->entries[i].key, entry.key))
            return fail_at(error, section->file, entry.line, "'%s' is set twice in [%s]; remove one",
                           entry.key, section->kind);
    entry.value = text_trim(pool, entry.value, strlen(entry.value));
    *POOL_APPEND(pool, section->entries, section->entry_count) = entry;
    return true;
}

static bool add_section(IniReader *reader) {
    Document *document = reader->document;
    const char *end = header_end(reader->line);
    if (!end)
        return fail_at(reader->error, reader->file, shown_line(reader),
                       "found '%.80s', expected a header that ends with ']'", reader->line);
    if (document->section_count == DOCUMENT_MAX_SECTIONS)
        return fail_at(reader->error, reader->file, shown_line(reader), "more than the limit of %d sections",
                       DOCUMENT_MAX_SECTIONS);
    const char *header = text_trim(reader->pool, reader->line + 1, (size_t)(end - reader->line - 1));
    const size_t kind_length = strcspn(header, " \t");
    char *kind = pool_copy_n(reader->pool, header, kind_length);
    for (char *letter = kind; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    document_add_section(reader->pool, document, reader->file, kind, header + kind_length)->line =
        shown_line(reader);
    return true;
}

/* As in a shell, a command goes on after a backslash and inside quotes. */
static bool extend_command(IniReader *reader, Entry *entry) {
    ShellLexer lexer = {0};
    Text whole = {0};
    const char *line = entry->value;
    text_append(reader->pool, &whole, line);
    while (command_line_continues(&lexer, line)) {
        line = next_line(reader);
        if (!line)
            return fail_at(reader->error, reader->file, entry->line, "%s: %s", entry->key,
                           lexer.quote ? "a quote is opened and never closed"
                                       : "nothing follows the backslash");
        text_append_char(reader->pool, &whole, '\n');
        text_append(reader->pool, &whole, line);
    }
    entry->value = text_string(&whole);
    return true;
}

bool entry_is_command(const Section *section, const Entry *entry) {
    return text_equal(section->kind, "target") &&
           (strcasecmp(entry->key, "command") == 0 || strcasecmp(entry->key, "setup") == 0);
}

static bool add_entry(IniReader *reader) {
    const size_t line = shown_line(reader);
    const size_t key_length = strcspn(reader->line, "=:");
    if (!reader->line[key_length] || key_length > LONGEST_KEY)
        return fail_at(reader->error, reader->file, line,
                       "found '%.80s', expected 'key = value', a [section] or a # comment", reader->line);
    const char *key = text_trim(reader->pool, reader->line, key_length);
    if (reader->document->section_count == 0)
        return fail_at(reader->error, reader->file, line,
                       "found '%.80s' before any section; start with [target], and comments with #",
                       reader->line);
    Section *section = &reader->document->sections[reader->document->section_count - 1];
    if (!section_add(reader->pool, section, (Entry){key, reader->line + key_length + 1, line}, reader->error))
        return false;
    Entry *entry = &section->entries[section->entry_count - 1];
    return !entry_is_command(section, entry) || extend_command(reader, entry);
}

static bool check_is_text(const char *file, const char *text, size_t length, Error *error) {
    size_t at = 0;
    while ((at += text_printable_length(text + at, length - at)) < length && text[at] == '\r')
        at++;
    size_t line = 1;
    for (size_t i = 0; i < at; i++)
        line += text[i] == '\n';
    return at == length ||
           fail_at(error, file, line, "found the byte 0x%02X, expected text; save the file as UTF-8",
                   (unsigned char)text[at]);
}

bool document_parse(Pool *pool, const char *file, bool has_lines, const char *text, size_t length,
                    Document *document, Error *error) {
    *document = (Document){0};
    if (!check_is_text(file, text, length, error))
        return false;
    const char *after_mark = text_after(text, "\xEF\xBB\xBF");
    IniReader reader = {pool,          file, has_lines, after_mark ? after_mark : text, .document = document,
                        .error = error};

    for (const char *line; (line = next_line(&reader));) {
        line = *line ? with_plain_spaces(pool, line, "=:[") : line;
        reader.line = line + strspn(line, " \t");
        if (!strchr("#;", *reader.line) && !(*reader.line == '[' ? add_section(&reader) : add_entry(&reader)))
            return false;
    }
    return true;
}

const char *entry_text(Pool *pool, const Entry *entry) {
    const char *value = with_plain_spaces(pool, entry->value, "\"'");
    value += strspn(value, " ");
    const char *closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    const char *end = closing ? closing : value;
    while (*end && !(strchr("#;", *end) && (end == value || isspace((unsigned char)end[-1]))))
        end++;
    return text_trim(pool, value, (size_t)(end - value));
}

const char *document_unquote(Pool *pool, const char *text) {
    const size_t length = strlen(text);
    const bool is_quoted = length >= 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text;
    return is_quoted ? pool_copy_n(pool, text + 1, length - 2) : NULL;
}

const char *entry_word(Pool *pool, const Entry *entry) {
    const char *text = entry_text(pool, entry);
    const char *unquoted = document_unquote(pool, text);
    return unquoted ? unquoted : text;
}
