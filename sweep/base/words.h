/* Compares names as people vary them: in any letter case, and with a space for an underscore. */
#ifndef SIMSWEEP_BASE_WORDS_H
#define SIMSWEEP_BASE_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* Whether all of name is the first `length` bytes of word. */
bool words_alike(const char *name, const char *word, size_t length);

/* `words` has a space between each two. */
bool words_have(const char *words, const char *name);

/* The same, for the first `length` bytes of name. */
bool words_have_part(const char *words, const char *name, size_t length);

#endif
