/* Whatever is accepted as a number, time, size or list of scales is in range, and reads back once printed. */
#include "base/text.h"
#include "base/units.h"
#include "config/scales.h"
#include "property.h"

#include <math.h>

typedef bool Parse(const char *text, double *value, Error *error);

static void check_quantity(Pool *pool, const char *text, Parse *parse, const char *unit,
                           Label (*show)(double)) {
    Error error = {0};
    double value;
    double again;
    if (!accepted(parse(text, &value, &error), &error))
        return;
    REQUIRE(isfinite(value) && value > 0);
    REQUIRE(parse(pool_format(pool, "%s%s", units_exact(value).text, unit), &again, &error));
    REQUIRE(again == value || again == units_tidy(value));

    /* A label has three figures. Those in picoseconds, or with a comma, are only for reading. */
    const Label label = show(value);
    if (value >= 1e-9 && value < 1e300 && label.text[1] != ',')
        REQUIRE(parse(label.text, &again, &error) && fabs(again - value) <= 0.00501 * value);
}

static void check_scales(Pool *pool, const char *text, size_t points, bool must_be_whole) {
    Error error = {0};
    Scales scales;
    if (!accepted(scales_parse(pool, text, points, must_be_whole, &scales, &error), &error))
        return;
    const bool has_both_ends = scales_is_range(text) && !scales_is_open(text);
    REQUIRE(scales.count >= 1 && scales.count <= (has_both_ends ? points : SCALES_MAX_POINTS));
    Text list = {0};
    for (size_t i = 0; i < scales.count; i++) {
        const double scale = scales.items[i];
        REQUIRE(isfinite(scale) && scale > (i > 0 ? scales.items[i - 1] : 0));
        REQUIRE(!must_be_whole || (scale == floor(scale) && scale <= LARGEST_SCALE));
        text_append(pool, &list, pool_format(pool, "%s%s", i > 0 ? ", " : "", units_exact(scale).text));
    }
    Scales again;
    REQUIRE(scales_parse(pool, text_string(&list), points, must_be_whole, &again, &error));
    REQUIRE(again.count == scales.count);
    for (size_t i = 0; i < scales.count; i++)
        REQUIRE(again.items[i] == scales.items[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Pool pool = {0};
    const char *text = pool_copy_n(&pool, (const char *)data, size);
    check_quantity(&pool, text, units_parse_number, "", units_count);
    check_quantity(&pool, text, units_parse_time, "s", units_time);
    check_quantity(&pool, text, units_parse_bytes, "B", units_bytes);
    const size_t points = 1 + size % 23;
    check_scales(&pool, text, points, true);
    check_scales(&pool, text, points, false);
    pool_free(&pool);
    return 0;
}
