#include "import/scanner.h"

#include "base/text.h"
#include "base/units.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

void scanner_check(Scanner *scanner, bool is_done) {
    if (is_done || scanner->has_failed)
        return;
    scanner->has_failed = true;
    error_locate(scanner->error, scanner->source->path, scanner->source->line);
}

static void expected(Scanner *scanner, const char *what) {
    if (scanner->has_failed)
        return;
    const Source *source = scanner->source;
    Pool scratch = {0};
    const size_t length = strcspn(source->at, "\r\n");
    const char *found = text_printable(&scratch, source->at, length < 20 ? length : 20);
    found = source->at == source->end ? "the end of the file" : pool_format(&scratch, "'%s'", found);
    scanner_check(scanner, fail_input(scanner->error, "found %s, expected %s", found, what));
    pool_free(&scratch);
}

static char peek_slowly(Scanner *scanner) {
    Source *source = scanner->source;
    while (!scanner->has_failed) {
        scanner->has_failed = !source_fill(source, scanner->error);
        const char next = *source->at;
        if (scanner->has_failed)
            break;
        if (!next || !strchr(" \t\r\n", next))
            return next;
        source->line += next == '\n' || (next == '\r' && source->at[1] != '\n');
        source->at++;
    }
    return '\0';
}

static inline char peek(Scanner *scanner) {
    Source *source = scanner->source;
    char *at = source->at;
    if (*at == '\n') {
        source->line++;
        at++;
    }
    while (*at == ' ')
        at++;
    source->at = at;
    if (*at > ' ' && source->end - at > LONGEST_RECORD && !scanner->has_failed)
        return *at;
    return peek_slowly(scanner);
}

char scanner_peek(Scanner *scanner) {
    return peek(scanner);
}

static inline bool take(Scanner *scanner, char character) {
    const bool is_there = peek(scanner) == character;
    scanner->source->at += is_there;
    return is_there;
}

void scanner_enter(Scanner *scanner, char opener) {
    if (!take(scanner, opener))
        expected(scanner, opener == '{' ? "an object" : "a list");
    scanner->is_first = true;
}

static inline bool next(Scanner *scanner, char closer) {
    const bool is_first = scanner->is_first;
    scanner->is_first = false;
    if (!is_first && take(scanner, ','))
        return true;
    if (take(scanner, closer))
        return false;
    if (!is_first)
        expected(scanner, closer == '}' ? "',' or '}'" : "',' or ']'");
    return !scanner->has_failed;
}

bool scanner_next_item(Scanner *scanner) {
    return next(scanner, ']');
}

/* In place, since no escape is shorter than what it stands for. Text that jansson refuses stays as written:
 * old releases of Google Benchmark left the backslashes in a Windows path bare. */
static size_t unescape(char *start, size_t length) {
    json_t *json = json_loadb(start - 1, length + 2, JSON_DECODE_ANY, NULL);
    if (json) {
        length = json_string_length(json);
        memcpy(start, json_string_value(json), length);
    }
    json_decref(json);
    return length;
}

static inline const char *scan_text(Scanner *scanner, size_t *length) {
    static const bool stops[256] = {['"'] = true, ['\\'] = true, ['\n'] = true, ['\0'] = true};
    *length = 0;
    if (peek(scanner) != '"') {
        expected(scanner, "text in quotes");
        return "";
    }
    char *start = scanner->source->at + 1;
    char *end = start;
    bool has_escapes = false;
    for (;; end += 2, has_escapes = true) {
        while (!stops[(unsigned char)*end])
            end++;
        if (*end != '\\' || !end[1])
            break;
    }
    if (end - start >= LONGEST_RECORD) {
        scanner_check(scanner, fail_input(scanner->error, "this text is longer than the limit of %s",
                                          units_bytes(LONGEST_RECORD).text));
        return "";
    }
    if (*end != '"') {
        expected(scanner, "text with a closing quote");
        return "";
    }
    scanner->source->at = end + 1;
    *length = has_escapes ? unescape(start, (size_t)(end - start)) : (size_t)(end - start);
    start[*length] = '\0';
    return start;
}

const char *scanner_text(Scanner *scanner) {
    size_t length;
    return scan_text(scanner, &length);
}

bool scanner_next_member(Scanner *scanner) {
    if (!next(scanner, '}'))
        return false;
    size_t length;
    const char *key = scan_text(scanner, &length);

    *(char *)mempcpy(scanner->key, key, length < LONGEST_KEY ? length : LONGEST_KEY) = '\0';
    if (!take(scanner, ':'))
        expected(scanner, "':'");
    return !scanner->has_failed;
}

static bool take_word(Scanner *scanner, const char *word) {
    const bool is_there = peek(scanner) == *word && text_after(scanner->source->at, word);
    scanner->source->at += is_there ? strlen(word) : 0;
    return is_there;
}

Number scanner_number(Scanner *scanner) {
    static const char *const no_numbers[] = {"null", "NaN",  "-NaN", "Infinity", "-Infinity",
                                             "nan",  "-nan", "inf",  "-inf"};
    Number number;
    const char *end = peek(scanner) ? number_scan_plain(scanner->source->at, &number) : NULL;
    if (end) {
        scanner->source->at += end - scanner->source->at;
        return number;
    }
    size_t word = 0;
    while (word < COUNT_OF(no_numbers) && !take_word(scanner, no_numbers[word]))
        word++;
    if (word == COUNT_OF(no_numbers))
        expected(scanner, "a number");
    return (Number){.value = NAN, .digits = NAN, .rest = ""};
}

bool scanner_flag(Scanner *scanner) {
    const bool is_true = take_word(scanner, "true");
    if (!is_true && !take_word(scanner, "false"))
        expected(scanner, "true or false");
    return is_true;
}

static void skip_scalar(Scanner *scanner, char first) {
    if (first == '"') {
        scanner_text(scanner);
    } else if (first == 't' || first == 'f') {
        scanner_flag(scanner);
    } else if (first >= '0' && first <= '9') {
        char *at = scanner->source->at;
        while ((*at >= '0' && *at <= '9') || *at == '.' || *at == 'e' || *at == 'E' || *at == '+' ||
               *at == '-')
            at++;
        scanner->source->at = at;
    } else {
        scanner_number(scanner);
    }
}

void scanner_skip(Scanner *scanner) {
    char openers[DEEPEST_NESTING];
    size_t depth = 0;
    do {
        const char first = peek(scanner);
        if (first != '{' && first != '[') {
            skip_scalar(scanner, first);
        } else if (depth == DEEPEST_NESTING) {
            scanner_check(scanner,
                          fail_input(scanner->error, "nested deeper than the limit of %d", DEEPEST_NESTING));
        } else {
            scanner_enter(scanner, first);
            openers[depth++] = first;
        }
        while (depth > 0 &&
               !(openers[depth - 1] == '{' ? scanner_next_member(scanner) : scanner_next_item(scanner)))
            depth--;
    } while (depth > 0);
}

bool scanner_finish(Scanner *scanner) {
    if (peek(scanner) || scanner->source->at != scanner->source->end)
        expected(scanner, "the end of the file");
    return !scanner->has_failed;
}
