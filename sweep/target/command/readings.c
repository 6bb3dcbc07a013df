#include "target/command/readings.h"

#include "config/template.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum { READING_REJECT, READING_EXPECT, READING_TIMER, READING_PROBE } ReadingKind;

struct Reading {
    ReadingKind kind;
    NamedSetting source;
    Timers *timers;
    bool has_matched;
    size_t stream;
    char captured[128];
};

/* Of a probe's matches the last counts, and stdout's wins over stderr's. */
static bool take_match(void *context, const Match *match) {
    Reading *reading = context;
    if (reading->kind == READING_TIMER) {
        timers_add(reading->timers, &reading->source, match);
    } else if (!reading->has_matched || match->stream <= reading->stream) {
        const size_t length = match->value.length < sizeof reading->captured ? match->value.length
                                                                             : sizeof reading->captured - 1;
        *(char *)mempcpy(reading->captured, match->value.start, length) = '\0';
        reading->stream = match->stream;
    }
    reading->has_matched = true;
    return reading->kind >= READING_TIMER;
}

static void add(Pool *pool, Readings *readings, ReadingKind kind, NamedSetting source) {
    if (source.setting.text)
        *POOL_APPEND(pool, readings->items, readings->count) =
            (Reading){kind, source, .timers = &readings->timers};
}

bool readings_open(Pool *pool, const Config *config, const Values *values, Readings *readings, Error *error) {
    *readings = (Readings){.output.pool = pool, .timers = timers_start(pool, config)};
    add(pool, readings, READING_REJECT, (NamedSetting){"reject", config->target.reject});
    add(pool, readings, READING_EXPECT, (NamedSetting){"expect", config->target.expect});
    for (size_t i = 0; i < config->timers.count; i++)
        add(pool, readings, READING_TIMER, config->timers.items[i]);
    for (size_t i = 0; i < config->probes.count; i++)
        add(pool, readings, READING_PROBE, config->probes.items[i]);
    for (size_t i = 0; i < readings->count; i++) {
        Reading *reading = &readings->items[i];
        const Setting setting = reading->source.setting;
        if (!output_listen(&readings->output, template_fill_pattern(pool, setting.text, values),
                           reading->kind >= READING_TIMER, (Listener){take_match, .context = reading},
                           error)) {
            error_prefix(error, "%s: ", reading->source.name);
            error_locate(error, config->file, setting.line);
            return false;
        }
    }
    return true;
}

static const char *take_probe(Pool *pool, const Reading *probe, Sample *sample) {
    const char *text = text_trim(pool, probe->captured, strlen(probe->captured));
    char *end;
    const double number = strtod(text, &end);
    if (end == text || *end || !isfinite(number))
        return pool_format(pool, "the pattern for %s captured '%s', expected a number", probe->source.name,
                           probe->captured);
    values_set(pool, &sample->probes, (Value){.name = probe->source.name, .number = number});
    return NULL;
}

const char *readings_take(Readings *readings, const Values *values, Sample *sample, double *whole_s) {
    Pool *pool = readings->output.pool;
    for (size_t i = 0; i < readings->count; i++) {
        const Reading *reading = &readings->items[i];
        const NamedSetting source = reading->source;
        if (readings->output.patterns[i].gave_up)
            return pool_format(pool, "the pattern for %s takes too many steps on this output; simplify it",
                               source.name);
        if (reading->kind == READING_REJECT && reading->has_matched)
            return pool_format(pool, "the output has '%s', which matches reject", reading->captured);
        if (reading->kind != READING_REJECT && !reading->has_matched)
            return pool_format(pool, "nothing in the output matches %s = %s", source.name,
                               template_fill(pool, source.setting.text, values));
        const char *complaint = reading->kind == READING_PROBE ? take_probe(pool, reading, sample) : NULL;
        if (complaint)
            return complaint;
    }
    return timers_finish(&readings->timers, sample, whole_s);
}
