#include "target/command/readings.h"

#include "base/units.h"
#include "config/template.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REJECT, EXPECT, FIRST_TIMER };

static NamedSetting source_of(const Config *config, size_t index) {
    if (index < FIRST_TIMER)
        return index == REJECT ? (NamedSetting){"reject", config->target.reject}
                               : (NamedSetting){"expect", config->target.expect};
    index -= FIRST_TIMER;
    return index < config->timers.count ? config->timers.items[index]
                                        : config->probes.items[index - config->timers.count];
}

bool readings_open(Pool *pool, const Config *config, const Values *values, Output *output, Error *error) {
    *output =
        (Output){.pool = pool, .pattern_count = FIRST_TIMER + config->timers.count + config->probes.count};
    output->patterns = pool_alloc(pool, output->pattern_count, sizeof *output->patterns);
    for (size_t i = 0; i < output->pattern_count; i++) {
        const NamedSetting source = source_of(config, i);
        if (source.setting.text && !pattern_compile(template_fill_pattern(pool, source.setting.text, values),
                                                    i >= FIRST_TIMER, &output->patterns[i], error)) {
            error_prefix(error, "%s: ", source.name);
            error_locate(error, config->file, source.setting.line);
            return false;
        }
    }
    return true;
}

/* A timer is in seconds unless it brings its own unit. */
static bool read_number(Pool *pool, const char *captured, bool is_timer, double *number) {
    const char *text = text_trim(pool, captured, strlen(captured));
    char *end;
    *number = strtod(text, &end);
    if (end == text || !isfinite(*number) || (is_timer && *number < 0))
        return false;
    Error unused;
    return !*end || (is_timer && units_parse_time(*number > 0 ? text : pool_format(pool, "1%s", end),
                                                  *number > 0 ? number : &(double){0}, &unused));
}

const char *readings_take(Pool *pool, const Config *config, const Values *values, Output *output,
                          Sample *sample) {
    output_finish(output);
    for (size_t i = 0; i < output->pattern_count; i++) {
        const Pattern *pattern = &output->patterns[i];
        const NamedSetting source = source_of(config, i);
        if (!pattern->code)
            continue;
        if (pattern->gave_up)
            return pool_format(pool, "the pattern for %s takes too many steps on this output; simplify it",
                               source.name);
        if (i == REJECT && pattern->has_matched)
            return pool_format(pool, "the output has '%s', which matches reject", pattern->captured);
        if (i != REJECT && !pattern->has_matched)
            return pool_format(pool, "nothing in the output matches %s = %s", source.name,
                               template_fill(pool, source.setting.text, values));
        if (i < FIRST_TIMER)
            continue;
        const bool is_timer = i < FIRST_TIMER + config->timers.count;
        Value reading = {.name = source.name};
        if (!read_number(pool, pattern->captured, is_timer, &reading.number))
            return pool_format(pool, "the pattern for %s captured '%s', expected %s", source.name,
                               pattern->captured, is_timer ? "a time in seconds" : "a number");
        values_set(pool, is_timer ? &sample->systems : &sample->probes, reading);
    }
    return NULL;
}

void readings_close(Output *output) {
    for (size_t i = 0; i < output->pattern_count; i++)
        pattern_free(&output->patterns[i]);
}
