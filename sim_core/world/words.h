/* Words and numbers as users type them. A list of words ends with NULL. */
#ifndef ECO_WORDS_H
#define ECO_WORDS_H

#include "world/error.h"

#include <stddef.h>

/* Finds text in words, in any letter case. The error lists the choices. */
EcoStatus words_choose(const char *const *words, const char *text, unsigned *index, EcoError *error);

/* The word that is fewest edits away from text. */
const char *words_nearest(const char *const *words, const char *text);

/* Writes "a, b or c". */
void words_list(const char *const *words, char *list, size_t size);

/* Reads the finite number that text starts with: decimal or 0x, then an optional k, M or G.
 * Returns what follows it, or NULL if there is no number. */
const char *words_number(const char *text, double *number);

/* Reads a whole number between two inclusive bounds, with nothing after it. */
EcoStatus words_integer(const char *text, double minimum, double maximum, double *number, EcoError *error);

#endif
