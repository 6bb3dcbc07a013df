/* Small operations on strings and lists of names. */
#ifndef SIMSWEEP_BASE_TEXT_H
#define SIMSWEEP_BASE_TEXT_H

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char **items;
    size_t count;
} Names;

#define NOT_FOUND SIZE_MAX

size_t names_find(const Names *names, const char *name);
bool names_have(const Names *names, const char *name);

/* The list's own spelling of a name that was typed in another letter case; otherwise `typed`. */
const char *names_spelling(const Names *names, const char *typed);

/* Appends text, which is not copied and may be there already, unless it is NULL. */
void names_append(Pool *pool, Names *names, const char *text);

/* The index of name, which is copied to the end if it is new. */
size_t names_add(Pool *pool, Names *names, const char *name);

const char *names_join(Pool *pool, const Names *names, const char *separator);

/* The name that `typed` most likely misspells, or NULL. */
const char *names_nearest(const Names *names, const char *typed);

/* "did you mean 'x'?" if a name is near, otherwise "expected one of: a, b". */
const char *names_suggest(Pool *pool, const Names *names, const char *typed);

/* A string under construction. A zeroed one is empty. */
typedef struct {
    char *bytes;
    size_t length;
} Text;

void text_append_bytes(Pool *pool, Text *text, const void *bytes, size_t length);
void text_append(Pool *pool, Text *text, const char *more);
void text_append_char(Pool *pool, Text *text, char character);
const char *text_string(const Text *text);

/* Either may be NULL, which equals only NULL. */
bool text_equal(const char *a, const char *b);

/* What follows prefix in text, or NULL if text starts otherwise. */
const char *text_after(const char *text, const char *prefix);

/* A copy of the first `length` bytes without the white space around them. */
char *text_trim(Pool *pool, const char *text, size_t length);

/* The trimmed pieces between separators, empty and repeated ones included. */
Names text_split(Pool *pool, const char *text, char separator);

/* The length of the identifier that text starts with: a letter or _, then letters, digits and _. */
size_t text_identifier_length(const char *text);
bool text_is_identifier(const char *text);

/* How many of the bytes come before the first that is not UTF-8, or is a control character other than tab and
 * newline. */
size_t text_printable_length(const char *bytes, size_t length);

/* A copy with '?' for each such byte: for names, and for what a Run holds. */
char *text_legible(Pool *pool, const char *bytes, size_t length);

/* The same with secrets masked, for a program's output or an error. Its length may differ, so cut a text
 * after this, not before. */
char *text_printable(Pool *pool, const char *bytes, size_t length);

#endif
