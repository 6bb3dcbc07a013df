#include "base/duration.h"

#include "base/words.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { LONGEST_NUMBER = 63 };

static const char no_time[] = "expected a time, such as 1.5 (seconds), 12 ms, 1m2.5s or 0:01.23";

/* The commonest come first. */
static const TimeUnit units[] = {
    {"ms msec msecs millis millisec millisecs millisecond milliseconds", -3, 1},
    {"s sec secs second seconds", 0, 1},
    {"us µs μs usec usecs µsec µsecs micros microsec microsecs microsecond microseconds", -6, 1},
    {"ns nsec nsecs nanos nanosec nanosecs nanosecond nanoseconds", -9, 1},
    {"ps", -12, 1},
    {"m min mins minute minutes", 0, 60},
    {"h hr hrs hour hours", 0, 3600},
    {"d day days", 0, 86400},
    {"Hz fps", 0, 0},
    {"kHz", 3, 0}};

static bool is_digit(char character) {
    return isdigit((unsigned char)character);
}

static const char *after_blanks(const char *text) {
    return text + strspn(text, " \t");
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || (unsigned char)text[length] >= 0x80 || text[length] == '_')
        length++;
    return length;
}

const TimeUnit *duration_unit(const char *word, size_t length) {
    if (length == 0 || (length == 1 && *word == 'M'))
        return NULL;
    for (const TimeUnit *unit = units; unit < units + COUNT_OF(units); unit++)
        if (words_have_part(unit->spellings, word, length))
            return unit;
    return NULL;
}

double duration_in_seconds(const Number *number, const TimeUnit *unit) {
    const double scaled = unit ? number_shifted(number, unit->power) : number->value;
    return !unit ? scaled : (unit->multiple > 0 ? scaled * unit->multiple : 1 / scaled);
}

typedef struct {
    const char *at;
    const char *captured_end; /* a comma or colon is part of the number only before this */
    Number number;
    bool is_whole;
    size_t commas;
} TimeText;

static bool starts_thousand(const char *text) {
    return *text == ',' && strspn(text + 1, "0123456789") == 3;
}

/* Respells it without commas, and with e for Fortran's D. */
static bool take_number(TimeText *cursor) {
    const char *start = cursor->at;
    char plain[LONGEST_NUMBER + 1];
    size_t length = 0;
    cursor->commas = 0;
    for (const char *at = start; length < LONGEST_NUMBER; at++) {
        const bool is_exponent = tolower((unsigned char)*at) == 'd' &&
                                 is_digit(at[1 + (at[1] == '-' || at[1] == '+')]) &&
                                 memchr(start, '.', (size_t)(at - start));
        if (starts_thousand(at) && at < cursor->captured_end && *start != '0' &&
            (size_t)(at - start) == strspn(start, "0123456789") + 4 * cursor->commas &&
            strspn(start, "0123456789") <= 3)
            cursor->commas++;
        else if (is_exponent || (*at && strchr("0123456789.eE+-", *at)))
            plain[length++] = *(is_exponent ? "e" : at);
        else
            break;
    }
    plain[length] = '\0';
    const char *end = number_scan_plain(plain, &cursor->number);
    if (!end || cursor->number.value < 0)
        return false;
    cursor->at += (size_t)(end - plain) + cursor->commas;
    cursor->is_whole = strspn(plain, "0123456789") == (size_t)(end - plain);
    return true;
}

/* In "0.5 min=0.4" the word labels the next number, and in "0.5 H atoms" it is a symbol. */
static const TimeUnit *take_unit(TimeText *cursor) {
    const char *word = after_blanks(cursor->at);
    word += *word == '(' || *word == '[';
    const size_t length = word_length(word);
    const TimeUnit *unit = duration_unit(word, length);
    const char *next = after_blanks(word + length);
    const bool is_label = *next == '=' || (*next == ':' && is_digit(*after_blanks(next + 1)));
    const bool is_symbol = length == 1 && isupper((unsigned char)*word);
    if (!unit ||
        ((is_label || is_symbol) && word > cursor->at && word >= cursor->captured_end && unit->multiple > 1))
        return NULL;
    cursor->at = word + length;
    return unit;
}

static const char *read_colons(TimeText *cursor, double *seconds) {
    *seconds = cursor->number.value;
    for (int field = 1; field < 3 && cursor->is_whole && *cursor->at == ':' && is_digit(cursor->at[1]);
         field++) {
        cursor->at++;
        if (!take_number(cursor) || cursor->number.value >= 60)
            return no_time;
        *seconds = *seconds * 60 + cursor->number.value;
    }
    return NULL;
}

/* Such as 1h2m3.5s: whole numbers of falling units, and then any number. */
static const char *read_units(TimeText *cursor, double *seconds) {
    const TimeUnit *unit = take_unit(cursor);
    *seconds = duration_in_seconds(&cursor->number, unit);
    if (cursor->commas == 1 && cursor->is_whole && !(unit && unit->power <= -9))
        return "in which the comma may mark thousands or decimals; print it with a decimal point";
    while (unit && unit->multiple > 1) {
        TimeText next = {.at = after_blanks(cursor->at), .captured_end = cursor->captured_end};
        if (!take_number(&next))
            break;
        const TimeUnit *smaller = take_unit(&next);
        if (!cursor->is_whole || !smaller || smaller->multiple >= unit->multiple || smaller->multiple == 0)
            return "and what follows may be its unit or the next number's name; capture the unit as "
                   "(?<unit>...), or write (?<unit>) for seconds";
        *seconds += duration_in_seconds(&next.number, smaller);
        *cursor = next;
        unit = smaller;
    }
    const bool is_rate =
        unit && *cursor->at == '/' && duration_unit(cursor->at + 1, word_length(cursor->at + 1));
    return is_rate || (!unit && *after_blanks(cursor->at) == '%') ? "which is a rate or a share, and no time"
                                                                  : NULL;
}

static bool is_punctuation(const char *text, const char *end) {
    while (text < end && strchr(" \t\r.,;:)]\"'|", *text))
        text++;
    return text >= end || *text == '/';
}

double duration_of_text(const char *text) {
    TimeText cursor = {.at = text, .captured_end = text + strlen(text)};
    double seconds;
    const bool is_read = take_number(&cursor) && *after_blanks(cursor.at) && !strpbrk(text, "([") &&
                         !read_units(&cursor, &seconds) && !*cursor.at;
    return is_read && isfinite(seconds) ? seconds : NAN;
}

const char *duration_read(const CapturedTime *captured, double *seconds) {
    TimeText cursor = {.at = after_blanks(captured->start),
                       .captured_end = captured->start + captured->length};
    if (cursor.at >= cursor.captured_end || !take_number(&cursor))
        return no_time;
    const bool goes_on =
        cursor.is_whole && (*cursor.at == ':' || *cursor.at == ',') && is_digit(cursor.at[1]);
    if (goes_on && cursor.at == cursor.captured_end && captured->may_be_cut_short)
        return "which may be only the start of the time; capture all of it, or put what follows in the "
               "pattern";

    const char *complaint = NULL;
    if (captured->unit) {
        const TimeUnit *unit = duration_unit(captured->unit, captured->unit_length);
        *seconds = duration_in_seconds(&cursor.number, unit);
        complaint = unit || captured->unit_length == 0 ? NULL : "but its unit is not one of time";
    } else {
        const bool has_colons = goes_on && *cursor.at == ':' && cursor.at < cursor.captured_end;
        complaint = has_colons ? read_colons(&cursor, seconds) : read_units(&cursor, seconds);
    }
    const bool is_all_read = is_punctuation(cursor.at, cursor.captured_end);
    return complaint ? complaint : (is_all_read && isfinite(*seconds) ? NULL : no_time);
}
