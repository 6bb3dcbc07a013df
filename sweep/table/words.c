#include "table/words.h"

#include <string.h>

static char folded(char character) {
    if (character >= 'A' && character <= 'Z')
        return (char)(character - 'A' + 'a');
    return (char)(character == ' ' ? '_' : character);
}

bool words_alike(const char *name, const char *word, size_t length) {
    size_t same = 0;
    while (same < length && folded(name[same]) == folded(word[same]))
        same++;
    return same == length && !name[same];
}

bool words_have(const char *words, const char *name) {
    while (*words) {
        const char *end = strchrnul(words, ' ');
        if (words_alike(name, words, (size_t)(end - words)))
            return true;
        words = end + (*end == ' ');
    }
    return false;
}
