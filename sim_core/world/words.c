#include "world/words.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_COMPARED = 32 };

EcoStatus words_choose(const char *const *words, const char *text, unsigned *index, EcoError *error) {
    for (unsigned i = 0; words[i]; i++) {
        if (strcasecmp(words[i], text) == 0) {
            *index = i;
            return ECO_OK;
        }
    }
    char list[256];
    words_list(words, list, sizeof list);
    return eco_fail(error, ECO_INVALID, "found '%.40s', expected %s", text, list);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t edit_distance(const char *word, const char *text) {
    const size_t length = strnlen(text, LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= LONGEST_COMPARED; j++)
        row[j] = j;
    for (; *word; word++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (*word != tolower((unsigned char)text[j - 1]));
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *words_nearest(const char *const *words, const char *text) {
    const char *nearest = words[0];
    for (; *words; words++) {
        if (edit_distance(*words, text) < edit_distance(nearest, text))
            nearest = *words;
    }
    return nearest;
}

void words_list(const char *const *words, char *list, size_t size) {
    size_t used = 0;
    list[0] = '\0';
    for (size_t i = 0; words[i] && used < size; i++) {
        const char *separator = i == 0 ? "" : words[i + 1] ? ", " : " or ";
        used += (size_t)snprintf(list + used, size - used, "%s%s", separator, words[i]);
    }
}

const char *words_number(const char *text, double *number) {
    char *rest;
    *number = strtod(text, &rest);
    if (rest == text)
        return NULL;
    const double scale = *rest == 'k' || *rest == 'K' ? 1e3 : *rest == 'M' ? 1e6 : *rest == 'G' ? 1e9 : 1;
    if (scale > 1) {
        rest++;
        *number *= scale;
        /* 1.1 * 1000 is a rounding error away from 1100. */
        if (fabs(*number - round(*number)) <= 2 * DBL_EPSILON * fabs(*number))
            *number = round(*number);
    }
    return isfinite(*number) ? rest : NULL;
}

EcoStatus words_integer(const char *text, double minimum, double maximum, double *number, EcoError *error) {
    const char *rest = words_number(text, number);
    if (rest && !*rest && *number >= minimum && *number <= maximum && *number == floor(*number))
        return ECO_OK;
    return eco_fail(error, ECO_INVALID, "found '%.40s', expected a whole number from %.0f to %.0f", text,
                    minimum, maximum);
}
