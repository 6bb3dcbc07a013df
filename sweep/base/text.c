#include "base/text.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

enum { LONGEST_COMPARED_NAME = 64 };

size_t names_find(const Names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return i;
    return NOT_FOUND;
}

bool names_have(const Names *names, const char *name) {
    return names_find(names, name) != NOT_FOUND;
}

const char *names_spelling(const Names *names, const char *typed) {
    const char *spelling = typed;
    for (size_t i = 0; i < names->count; i++)
        if (strcasecmp(names->items[i], typed) == 0)
            spelling = names->items[i];
    return names_have(names, typed) ? typed : spelling;
}

void names_append(Pool *pool, Names *names, const char *text) {
    if (text)
        *POOL_APPEND(pool, names->items, names->count) = text;
}

size_t names_add(Pool *pool, Names *names, const char *name) {
    const size_t index = names_find(names, name);
    if (index != NOT_FOUND)
        return index;
    names_append(pool, names, pool_copy(pool, name));
    return names->count - 1;
}

const char *names_join(Pool *pool, const Names *names, const char *separator) {
    Text joined = {0};
    for (size_t i = 0; i < names->count; i++) {
        text_append(pool, &joined, i > 0 ? separator : "");
        text_append(pool, &joined, names->items[i]);
    }
    return text_string(&joined);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Edits from a to b, ignoring case; swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t a_length = strnlen(a, LONGEST_COMPARED_NAME);
    const size_t b_length = strnlen(b, LONGEST_COMPARED_NAME);
    size_t edits[LONGEST_COMPARED_NAME + 1][LONGEST_COMPARED_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            const bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            edits[i][j] =
                smaller(edits[i - 1][j - 1] + differ, smaller(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = smaller(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[a_length][b_length];
}

const char *names_nearest(const Names *names, const char *typed) {
    const char *nearest = NULL;
    size_t fewest = smaller(strlen(typed) / 3, 3) + 1;
    for (size_t i = 0; i < names->count; i++) {
        const size_t edits = edit_distance(typed, names->items[i]);
        if (edits < fewest) {
            fewest = edits;
            nearest = names->items[i];
        }
    }
    return nearest;
}

const char *names_suggest(Pool *pool, const Names *names, const char *typed) {
    const char *nearest = names_nearest(names, typed);
    if (nearest)
        return pool_format(pool, "did you mean '%s'?", nearest);
    if (names->count == 0)
        return "there are none to choose from";
    return pool_format(pool, "expected one of: %s", names_join(pool, names, ", "));
}

void text_append_bytes(Pool *pool, Text *text, const void *bytes, size_t length) {
    text->bytes = pool_grow(pool, text->bytes, text->length + length, 1);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
}

void text_append(Pool *pool, Text *text, const char *more) {
    text_append_bytes(pool, text, more, strlen(more));
}

void text_append_char(Pool *pool, Text *text, char character) {
    text_append_bytes(pool, text, &character, 1);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

bool text_equal(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

const char *text_after(const char *text, const char *prefix) {
    const size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

char *text_trim(Pool *pool, const char *text, size_t length) {
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    for (; length > 0 && isspace((unsigned char)*text); length--)
        text++;
    return pool_copy_n(pool, text, length);
}

Names text_split(Pool *pool, const char *text, char separator) {
    Names pieces = {0};
    for (;;) {
        const char *end = strchrnul(text, separator);
        *POOL_APPEND(pool, pieces.items, pieces.count) = text_trim(pool, text, (size_t)(end - text));
        if (!*end)
            return pieces;
        text = end + 1;
    }
}

size_t text_identifier_length(const char *text) {
    size_t length = 0;
    if (!isdigit((unsigned char)*text))
        while (isalnum((unsigned char)text[length]) || text[length] == '_')
            length++;
    return length;
}

bool text_is_identifier(const char *text) {
    return *text && !text[text_identifier_length(text)];
}

static bool is_printable(wchar_t character) {
    const bool is_control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    const bool is_outside_xml = character == 0xFFFE || character == 0xFFFF || character > 0x10FFFF;
    return character == '\t' || character == '\n' || !(is_control || is_outside_xml);
}

size_t text_printable_length(const char *bytes, size_t length) {
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    size_t at = 0;
    for (size_t size; at < length; at += size) {
        wchar_t character = 0;
        size = mbrtowc(&character, bytes + at, length - at, &(mbstate_t){0});
        if (size > length - at || !is_printable(character))
            break;
    }
    uselocale(previous);
    return at;
}

char *text_legible(Pool *pool, const char *bytes, size_t length) {
    char *text = pool_copy_n(pool, bytes, length);
    for (size_t at = 0; (at += text_printable_length(text + at, length - at)) < length;)
        text[at++] = '?';
    return text;
}
