#include "base/number.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMBER = 128, MOST_DIGITS = 19, LARGEST_EXACT_POWER = 22 };

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_letter(char character) {
    return (character | ' ') >= 'a' && (character | ' ') <= 'z';
}

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (is_digit(text[count]))
        count++;
    return count;
}

/* Both operands are exact, so the one rounding gives what strtod would, several times sooner. */
static double exact_product(double digits, int exponent) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (abs(exponent) > LARGEST_EXACT_POWER)
        return NAN;
    return exponent < 0 ? digits / powers[-exponent] : digits * powers[exponent];
}

static const char *scan_exponent(const char *text, int *exponent) {
    if (*text != 'e' && *text != 'E')
        return text;
    const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*at))
        return text;
    int size = 0;
    for (; is_digit(*at); at++)
        size = size < 100000 ? size * 10 + (*at - '0') : size;
    *exponent += text[1] == '-' ? -size : size;
    return at;
}

static const char *scan_digits(const char *at, uint64_t *digits) {
    for (; is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

const char *number_scan_plain(const char *text, Number *number) {
    const char *start = text + (*text == '-' || *text == '+');
    if (!is_digit(start[*start == '.']))
        return NULL;
    uint64_t digits = 0;
    int exponent = 0;
    const char *end = scan_digits(start, &digits);
    size_t count = (size_t)(end - start);
    if (*end == '.') {
        const char *fraction = end + 1;
        end = scan_digits(fraction, &digits);
        exponent = -(int)(end - fraction);
        count += (size_t)(end - fraction);
    }
    end = scan_exponent(end, &exponent);
    for (; digits > 1ULL << 53 && digits % 10 == 0; digits /= 10)
        exponent++;

    const bool is_exact = count <= MOST_DIGITS && digits <= 1ULL << 53;
    *number = (Number){.digits = is_exact ? (double)digits : NAN, .exponent = exponent, .rest = end};
    number->digits = *text == '-' ? -number->digits : number->digits;
    number->value = exact_product(number->digits, exponent);
    if (isnan(number->value))
        number->value = strtod(text, NULL);
    return isfinite(number->value) ? end : NULL;
}

double number_shifted(const Number *number, int power) {
    const double exact = exact_product(number->digits, number->exponent + power);
    return isnan(exact) ? exact_product(number->value, power) : exact;
}

double number_with_suffix(const Number *number) {
    const char suffix = *number->rest;
    if (!suffix)
        return number->value;
    if (number->rest[1] || !strchr("kKMG", suffix))
        return NAN;
    const double value = number_shifted(number, suffix == 'G' ? 9 : suffix == 'M' ? 6 : 3);
    return isfinite(value) ? value : NAN;
}

double number_of_text(const char *text) {
    Number number;
    return number_scan_plain(text, &number) ? number_with_suffix(&number) : NAN;
}

/* The length of the space, apostrophe or underscore that text starts with, or 0. */
static size_t spacer_length(const char *text) {
    static const char *const spacers[] = {" ", "'", "_", "\u00A0", "\u202F", "\u2009", "\u2019"};
    for (size_t i = 0; i < COUNT_OF(spacers); i++)
        if (*text == *spacers[i] && text_after(text, spacers[i]))
            return strlen(spacers[i]);
    return 0;
}

static bool is_mark(char character) {
    return character == '.' || character == ',';
}

static DecimalMark mark_named(char character) {
    return character == '.' ? DECIMAL_POINT : DECIMAL_COMMA;
}

static DecimalMark other_mark(char character) {
    return character == '.' ? DECIMAL_COMMA : DECIMAL_POINT;
}

/* How many groups of three digits follow, each after the same separator. */
static size_t count_groups(const char *text, size_t separator_length) {
    size_t groups = 0;
    for (const char *at = text; separator_length > 0 && strncmp(at, text, separator_length) == 0 &&
                                count_digits(at + separator_length) == 3;
         at += separator_length + 3)
        groups++;
    return groups;
}

/* Where the thousands lie in an unsigned number, and what that proves. */
typedef struct {
    size_t lead; /* digits before the first separator */
    size_t separator_length;
    size_t groups;
    DecimalMark shown;
    bool is_ambiguous;
} Grouping;

static Grouping find_grouping(const char *text, DecimalMark mark) {
    Grouping found = {.lead = count_digits(text)};
    const char *first = text + found.lead;
    found.separator_length = is_mark(*first) ? 1 : spacer_length(first);
    if (found.lead >= 1 && found.lead <= 3 && *text != '0')
        found.groups = count_groups(first, found.separator_length);
    const char *after = first + found.groups * (found.separator_length + 3);
    const bool has_fraction = is_mark(*after) && is_digit(after[1]);

    if (has_fraction) {
        found.shown = mark_named(*after);
    } else if (found.groups > 1 && is_mark(*first)) {
        found.shown = other_mark(*first);
    } else if (found.groups == 1 && is_mark(*first)) {
        int exponent = 0;
        if (scan_exponent(after, &exponent) != after)
            found.shown = mark_named(*first);
        const bool is_fraction = found.shown != DECIMAL_UNKNOWN || mark == DECIMAL_EITHER ||
                                 mark == mark_named(*first) ||
                                 (mark == DECIMAL_POINT_IF_PRESENT && *first == '.');
        found.groups = is_fraction ? 0 : 1;
        found.is_ambiguous = !is_fraction && mark != other_mark(*first);
    }
    return found;
}

static const char *skip_spaces(const char *text) {
    while (*text != '\'' && *text != '_' && spacer_length(text) > 0)
        text += spacer_length(text);
    return text;
}

/* Respells the number plainly, and reads that. */
static bool scan_spelt(const char *text, DecimalMark mark, Number *number) {
    const char *minus = text_after(text, "\u2212");
    char plain[LONGEST_NUMBER + 1] = {minus || *text == '-' ? '-' : '+'};
    text = minus ? minus : text + (*text == '-' || *text == '+');
    const Grouping grouping = find_grouping(text, mark);
    if (grouping.lead + 3 * grouping.groups >= LONGEST_NUMBER / 2)
        return false;

    char *end = mempcpy(plain + 1, text, grouping.lead);
    text += grouping.lead;
    for (size_t i = 0; i < grouping.groups; i++, text += grouping.separator_length + 3)
        end = mempcpy(end, text + grouping.separator_length, 3);
    memcpy(end, text, strnlen(text, LONGEST_NUMBER / 2));
    if (*end == ',' && is_digit(end[1]))
        *end = '.';
    const char *stop = number_scan_plain(plain, number);
    if (!stop)
        return false;
    number->rest = skip_spaces(text + (stop - end));
    number->shown = grouping.shown;
    number->is_ambiguous = grouping.is_ambiguous;
    return true;
}

bool number_scan(const char *text, DecimalMark mark, Number *number) {
    if (is_letter(*text))
        return false;
    const char *end = number_scan_plain(text, number);
    const bool point_is_settled = mark != DECIMAL_UNKNOWN && mark != DECIMAL_COMMA;
    if (end && !*end && (point_is_settled || !strchr(text, '.')))
        return true;
    return scan_spelt(skip_spaces(text), mark, number);
}

bool number_is_missing(const char *text) {
    static const char *const words[] = {"NA",   "N/A",  "#N/A", "NaN",    "-nan",
                                        "null", "none", "-",    "\u2013", "\u2014"};
    if (!*text || is_digit(*text))
        return !*text;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if ((*text | ' ') == (*words[i] | ' ') && strcasecmp(text, words[i]) == 0)
            return true;
    return false;
}
