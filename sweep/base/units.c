#include "base/units.h"

#include "base/duration.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;
    double size;
} Unit;

static double rounded(double number, int figures) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.*g", figures, number);
    return strtod(digits, NULL);
}

double units_tidy(double number) {
    return number == floor(number) ? number : rounded(number, 15);
}

static const char *scan_plain(const char *text, double *number) {
    if (!isdigit((unsigned char)text[text[0] == '.']))
        return NULL;
    char *end;
    *number = strtod(text, &end);
    return end;
}

const char *units_scan_number(const char *text, double *number) {
    const char *end = scan_plain(text, number);
    if (!end || !*end || !strchr("kKMG", *end) || isalnum((unsigned char)end[1]))
        return end;
    *number = units_tidy(*number * (*end == 'G' ? 1e9 : *end == 'M' ? 1e6 : 1e3));
    return end + 1;
}

static bool is_positive(double number) {
    return isfinite(number) && number > 0;
}

bool units_parse_number(const char *text, double *number, Error *error) {
    const char *end = units_scan_number(text, number);
    if (end && !*end && is_positive(*number))
        return true;
    return fail_input(error, "found '%.80s', expected a number above zero, such as 1.5 or 10k", text);
}

bool units_parse_percent(const char *text, double *share, Error *error) {
    const char *end = units_scan_number(text, share);
    if (!end || strcmp(end + strspn(end, " "), "%") != 0 || !(*share > 0 && isfinite(*share)))
        return fail_input(error, "found '%.80s', expected a percentage above zero, such as 5%%", text);
    *share = units_tidy(*share / 100);
    return true;
}

bool units_parse_whole(const char *text, double low, double high, double *number, Error *error) {
    const char *end = units_scan_number(text, number);
    if (end && !*end && *number >= low && *number <= high && *number == floor(*number))
        return true;
    return fail_input(error, "found '%.80s', expected a whole number from %s to %s", text,
                      units_count(low).text, units_count(high).text);
}

bool units_parse_time(const char *text, double *seconds, Error *error) {
    *seconds = duration_of_text(text);
    if (*seconds > 0)
        return true;
    return fail_input(error,
                      "found '%.80s', expected a time above zero with its unit (ns, us, ms, s, min, h) or a "
                      "rate, such as 33.3ms, 1m30s or 30Hz",
                      text);
}

bool units_parse_bytes(const char *text, double *bytes, Error *error) {
    static const Unit units[] = {{"B", 1},        {"kB", 1e3},     {"MB", 1e6},     {"GB", 1e9},
                                 {"TB", 1e12},    {"k", 1e3},      {"M", 1e6},      {"G", 1e9},
                                 {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40}};
    const char *unit = scan_plain(text, bytes);
    for (size_t i = 0; unit && i < COUNT_OF(units); i++) {
        if (strcasecmp(unit + strspn(unit, " \t"), units[i].name) == 0 &&
            is_positive(*bytes * units[i].size)) {
            *bytes = units_tidy(*bytes * units[i].size);
            return true;
        }
    }
    return fail_input(error, "found '%.80s', expected a size above zero with its unit, such as 200MB or 2GiB",
                      text);
}

static Label label_in(double value, const Unit *units, size_t unit_count) {
    Label label = {"-"};
    if (isnan(value))
        return label;
    value = rounded(value, 3);
    size_t unit = 0;
    while (unit + 1 < unit_count && fabs(value) >= units[unit + 1].size)
        unit++;
    snprintf(label.text, sizeof label.text, "%.5g%s", value / units[unit].size, units[unit].name);
    return label;
}

Label units_count(double number) {
    static const Unit units[] = {{"", 1}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}};
    Label label;
    if (number >= 1e3 && round(number) < 1e4) {
        const int whole = (int)lround(number);
        snprintf(label.text, sizeof label.text, "%d,%03d", whole / 1000, whole % 1000);
    } else if (fabs(number) >= 1e12) {
        snprintf(label.text, sizeof label.text, "%.3g", number);
    } else {
        label = label_in(number, units, COUNT_OF(units));
    }
    return label;
}

Label units_time(double seconds) {
    static const Unit units[] = {{" ps", 1e-12}, {" ns", 1e-9}, {" us", 1e-6}, {" ms", 1e-3}, {" s", 1}};
    return seconds == 0 ? (Label){"0 s"} : label_in(seconds, units, COUNT_OF(units));
}

Label units_bytes(double bytes) {
    static const Unit units[] = {{" B", 1}, {" kB", 1e3}, {" MB", 1e6}, {" GB", 1e9}, {" TB", 1e12}};
    return label_in(bytes, units, COUNT_OF(units));
}

Label units_exact(double number) {
    Label label = {""};
    if (number == floor(number) && fabs(number) <= 0x1p63) {
        snprintf(label.text, sizeof label.text, "%.0f", number + 0.0);
    } else if (!isnan(number)) {
        int figures = 15;
        while (figures < 17 && rounded(number, figures) != number)
            figures++;
        snprintf(label.text, sizeof label.text, "%.*g", figures, number);
    }
    return label;
}
