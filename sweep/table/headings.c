#include "table/headings.h"

#include "base/pool.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MOST_WORDS = 8, LONGEST_WORD = 23 };

static char folded(char character) {
    if (character >= 'A' && character <= 'Z')
        return (char)(character - 'A' + 'a');
    return (char)(character == ' ' ? '_' : character);
}

bool headings_alike(const char *name, const char *word, size_t length) {
    size_t same = 0;
    while (same < length && folded(name[same]) == folded(word[same]))
        same++;
    return same == length && !name[same];
}

bool headings_among(const char *name, const char *words) {
    while (*words) {
        const char *end = strchrnul(words, ' ');
        if (headings_alike(name, words, (size_t)(end - words)))
            return true;
        words = end + (*end == ' ');
    }
    return false;
}

bool headings_unit(const char *text, TimeUnit *unit) {
    static const struct {
        const char *spellings;
        TimeUnit unit;
    } units[] = {{"ns nsec nanos nanoseconds", {-9, 1}},   {"us µs μs usec micros microseconds", {-6, 1}},
                 {"ms msec millis milliseconds", {-3, 1}}, {"s sec secs second seconds", {0, 1}},
                 {"min mins minute minutes", {0, 60}},     {"h hr hrs hour hours", {0, 3600}}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (headings_among(text, units[i].spellings)) {
            *unit = units[i].unit;
            return true;
        }
    }
    return false;
}

typedef struct {
    char items[MOST_WORDS][LONGEST_WORD + 1];
    size_t count;
} Words;

static bool is_letter(char character) {
    return isalnum((unsigned char)character) || (unsigned char)character >= 0x80;
}

/* Words end at punctuation and where a capital follows a small letter, as in timeMs. A slash reads "per". */
static Words split_words(const char *name) {
    Words words = {0};
    while (*name && words.count < MOST_WORDS) {
        size_t length = 0;
        while (is_letter(name[length]) && !(length > 1 && isupper((unsigned char)name[length]) &&
                                            islower((unsigned char)name[length - 1])))
            length++;
        if (length > 0)
            memcpy(words.items[words.count++], name, length < LONGEST_WORD ? length : LONGEST_WORD);
        else if (*name == '/')
            memcpy(words.items[words.count++], "per", sizeof "per");
        name += length > 0 ? length : 1;
    }
    return words;
}

static bool has_word(const Words *words, const char *wanted) {
    for (size_t i = 0; i < words->count; i++)
        if (headings_among(words->items[i], wanted))
            return true;
    return false;
}

/* Min is more often a minimum, and h a step or an hour of the day, so those need more to go on. */
static bool is_meant_as_unit(const char *name, const char *word, bool says_time) {
    if (headings_among(word, "min"))
        return strcasestr(name, "(min)") || strcasestr(name, "[min]");
    return says_time || !headings_among(word, "minute h hr hour");
}

TimeHeading headings_time(const char *name) {
    const Words words = split_words(name);
    const bool says_time = has_word(&words, "time duration elapsed runtime walltime wall latency");
    const bool names_time = says_time || has_word(&words, "t mean avg average median");
    TimeHeading heading = {TIME_NONE, false, {0, 1}};
    /* A unit of a second or less wins, as in "time (min) [ms]". */
    for (size_t i = 0; i < words.count && (!heading.has_unit || heading.unit.multiple > 1); i++) {
        const bool is_rate = i > 0 && strcasecmp(words.items[i - 1], "per") == 0 && !says_time;
        heading.has_unit |= !is_rate && is_meant_as_unit(name, words.items[i], names_time) &&
                            headings_unit(words.items[i], &heading.unit);
    }
    const bool says_minutes = heading.unit.multiple > 1 && is_meant_as_unit(name, "min", says_time);
    if (has_word(&words, "max maximum std stddev stdev sd err error variance timestamp"))
        heading.kind = TIME_SPREAD;
    else if (has_word(&words, "min minimum best fastest") && !says_minutes)
        heading.kind = TIME_MINIMUM;
    else if (has_word(&words, "mean avg average"))
        heading.kind = TIME_MEAN;
    else if (says_time || heading.has_unit || headings_among(name, "t median"))
        heading.kind = TIME_PLAIN;
    if (!says_time && !heading.has_unit && words.count > 1)
        heading.kind = TIME_NONE;
    return heading;
}

bool headings_is_known(const char *name) {
    return headings_time(name).kind != TIME_NONE ||
           headings_among(name, SCALE_HEADINGS " " GROUP_HEADINGS " " STATUS_HEADINGS
                                               " sweep system repetition command name iterations");
}
