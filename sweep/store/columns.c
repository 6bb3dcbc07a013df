#include "store/columns.h"

#include "store/courses.h"

#include <string.h>
#include <strings.h>

const char *const fixed_column_names[FIXED_COLUMN_COUNT] = {
    "sweep", "n",      "system",    "repetition",   "seconds",       "status",
    "point", "lost_s", "cpu_s",     "worst_tick_s", "max_rss_bytes", "working_set_bytes",
    "hash",  "node",   "cpu_model", "detail",       "sample"};

const OptionalColumn optional_columns[OPTIONAL_COLUMN_COUNT] = {
    {"disk_read_bytes", offsetof(Sample, disk_read_bytes), true},
    {"instructions", offsetof(Sample, instructions), true},
    {"profile_count", offsetof(Sample, profile_count), true},
    {"process_lost_s", offsetof(Sample, process_lost_s), false},
    {"timed_ticks", offsetof(Sample, ticks), true},
    {"heap_bytes", offsetof(Sample, heap_bytes), true},
    {"surely_lost_s", offsetof(Sample, surely_lost_s), false},
};

static bool is_listed(const char *name, int (*compare)(const char *, const char *)) {
    for (size_t i = 0; i < FIXED_COLUMN_COUNT; i++)
        if (compare(name, fixed_column_names[i]) == 0)
            return true;
    for (size_t i = 0; i < OPTIONAL_COLUMN_COUNT; i++)
        if (compare(name, optional_columns[i].name) == 0)
            return true;
    return compare(name, COURSE_COLUMN) == 0;
}

bool columns_is_own(const char *name) {
    return is_listed(name, strcasecmp);
}

SampleColumns columns_of_plan(Pool *pool, const Run *run, const Names *probes) {
    SampleColumns layout = {0};
    for (size_t sweep = 0; sweep < run->results.sweep_count; sweep++) {
        for (size_t point = 0; point < run->results.sweeps[sweep].point_count; point++) {
            const Values *parameters = &run->results.sweeps[sweep].points[point].parameters;
            for (size_t i = 0; i < parameters->count; i++)
                names_add(pool, &layout.parameters, parameters->items[i].name);
        }
    }
    if (run->plan.seeds.names.count > 0)
        names_add(pool, &layout.parameters, SEED);
    for (size_t i = 0; probes && i < probes->count; i++)
        names_add(pool, &layout.probes, probes->items[i]);
    return layout;
}

const char *columns_probe_column(Pool *pool, const char *probe) {
    return pool_format(pool, PROBE_PREFIX "%s", probe);
}

static bool is_taken(const SampleColumns *layout, const char *name) {
    const char *probe = text_after(name, PROBE_PREFIX);
    return is_listed(name, strcmp) || (probe && names_have(&layout->probes, probe));
}

const char *columns_parameter_column(Pool *pool, const SampleColumns *layout, const char *name) {
    if (is_taken(layout, name)) {
        do
            name = pool_format(pool, PARAMETER_PREFIX "%s", name);
        while (names_have(&layout->parameters, name));
    }
    return name;
}

Names columns_header(Pool *pool, const SampleColumns *layout) {
    Names header = {0};
    for (size_t i = 0; i < COLUMN_SAMPLE; i++)
        names_append(pool, &header, fixed_column_names[i]);
    for (size_t i = 0; i < OPTIONAL_COLUMN_COUNT; i++)
        names_append(pool, &header, optional_columns[i].name);
    names_append(pool, &header, COURSE_COLUMN);
    for (size_t i = 0; i < layout->parameters.count; i++)
        names_append(pool, &header, columns_parameter_column(pool, layout, layout->parameters.items[i]));
    for (size_t i = 0; i < layout->probes.count; i++)
        names_append(pool, &header, columns_probe_column(pool, layout->probes.items[i]));
    names_append(pool, &header, fixed_column_names[COLUMN_SAMPLE]);
    return header;
}

/* Text that already starts with apostrophes before such a character gets one more, so that taking one off is
 * always right. */
bool columns_needs_guard(const char *text) {
    text += strspn(text, "'");
    const char first = text[strspn(text, " \n")];
    return first && strchr("=+-@\t\r", first);
}

const char *columns_unguard(const char *cell) {
    return cell + (*cell == '\'' && columns_needs_guard(cell));
}
