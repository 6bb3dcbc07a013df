#include "config/scales.h"

#include "analyse/stats.h"
#include "base/text.h"
#include "base/units.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static bool parse_scale(const char *text, bool must_be_whole, double *scale, Error *error) {
    /* 1,000 must not be read as the list 1, 0. */
    if (text[0] == '0' && isdigit((unsigned char)text[1]))
        return fail_input(error, "found '%.80s' as a value of its own; write thousands as 10000 or 10k",
                          text);
    return must_be_whole ? units_parse_whole(text, 1, LARGEST_SCALE, scale, error)
                         : units_parse_number(text, scale, error);
}

bool scales_is_range(const char *text) {
    return strstr(text, "..") != NULL;
}

bool scales_is_open(const char *text) {
    const char *dots = strstr(text, "..");
    return dots && !dots[strspn(dots, ". \t")];
}

static bool parse_range(Pool *pool, const char *text, size_t points, bool must_be_whole, Scales *scales,
                        Error *error) {
    const char *dots = strstr(text, "..");
    const char *upper = dots + strspn(dots, ".");
    double low;
    double high;
    if (!parse_scale(text_trim(pool, text, (size_t)(dots - text)), must_be_whole, &low, error))
        return false;
    if (must_be_whole && scales_is_open(text)) {
        for (int step = 0; low * pow(SCALES_OPEN_STEP, step) <= LARGEST_SCALE; step++)
            *POOL_APPEND(pool, scales->items, scales->count) = low * pow(SCALES_OPEN_STEP, step);
        return true;
    }
    if (!parse_scale(text_trim(pool, upper, strlen(upper)), must_be_whole, &high, error))
        return false;
    if (low > high)
        return fail_input(error, "found '%.80s', expected the smaller end first", text);
    if (points < 2 && low < high)
        return fail_input(error, "a range needs at least 2 points; for one point, give its value alone");

    const bool is_whole = low == floor(low) && high == floor(high);
    for (size_t i = 0; i + 1 < points; i++) {
        const double value = low * pow(high / low, (double)i / (double)(points - 1));
        *POOL_APPEND(pool, scales->items, scales->count) =
            fmin(high, is_whole ? round(value) : units_tidy(value));
    }
    *POOL_APPEND(pool, scales->items, scales->count) = high;
    return true;
}

/* As in "1,500, 2,500": commas with a space part the values, so one without must part thousands. */
static bool has_thousands_separator(const char *text) {
    if (!strstr(text, ", "))
        return false;
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ','))
        if (strspn(comma + 1, "0123456789") == 3 && !isalpha((unsigned char)comma[4]))
            return true;
    return false;
}

static bool parse_list(Pool *pool, const char *text, bool must_be_whole, Scales *scales, Error *error) {
    if (has_thousands_separator(text))
        return fail_input(error, "found '%.80s'; write thousands as 1500 or 1.5k, with no comma", text);
    const Names items = text_split(pool, text, ',');
    if (items.count > SCALES_MAX_POINTS)
        return fail_input(error, "found %zu values; the limit is %d", items.count, SCALES_MAX_POINTS);
    for (size_t i = 0; i < items.count; i++) {
        const bool is_after_last_comma = i > 0 && i + 1 == items.count && !*items.items[i];
        if (!is_after_last_comma && !parse_scale(items.items[i], must_be_whole,
                                                 POOL_APPEND(pool, scales->items, scales->count), error))
            return false;
    }
    return true;
}

void scales_normalise(Scales *scales) {
    scales->count = stats_sort_distinct(scales->items, scales->count);
}

bool scales_parse(Pool *pool, const char *text, size_t points, bool must_be_whole, Scales *scales,
                  Error *error) {
    *scales = (Scales){0};
    if (scales_is_range(text) ? !parse_range(pool, text, points, must_be_whole, scales, error)
                              : !parse_list(pool, text, must_be_whole, scales, error))
        return false;
    scales_normalise(scales);
    return true;
}
