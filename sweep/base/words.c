#include "base/words.h"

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

bool words_have_part(const char *words, const char *name, size_t length) {
    while (*words) {
        size_t same = 0;
        while (same < length && words[same] && words[same] != ' ' &&
               folded(name[same]) == folded(words[same]))
            same++;
        const char *end = strchrnul(words + same, ' ');
        if (same == length && end == words + same)
            return true;
        words = end + (*end == ' ');
    }
    return false;
}

bool words_have(const char *words, const char *name) {
    return words_have_part(words, name, strlen(name));
}
