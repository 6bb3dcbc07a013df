/* Compares names as people vary them: in any letter case, and with a space for an underscore. */
#ifndef SIMSWEEP_TABLE_WORDS_H
#define SIMSWEEP_TABLE_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* Whether all of name is the first `length` bytes of word. */
bool words_alike(const char *name, const char *word, size_t length);

/* `words` has a space between each two. */
bool words_have(const char *words, const char *name);

#endif
