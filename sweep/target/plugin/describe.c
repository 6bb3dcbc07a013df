#include "target/plugin/describe.h"

#include "host/clock.h"
#include "target/plugin/link.h"

#include <math.h>
#include <string.h>

static const char *next_string(Pool *pool, const char **strings) {
    const size_t length = strlen(*strings);
    const char *text = text_legible(pool, *strings, length);
    *strings += length + 1;
    return text;
}

static void read_entries(Pool *pool, const char **strings, size_t count, Names *names, const char ***help) {
    *help = pool_alloc(pool, count, sizeof **help);
    for (size_t i = 0; i < count; i++) {
        *POOL_APPEND(pool, names->items, names->count) = next_string(pool, strings);
        (*help)[i] = next_string(pool, strings);
    }
}

static bool read_tables(Pool *pool, const ExchangeTables *tables, Schema *schema, Error *error) {
    const char *strings = tables->strings;
    *schema = (Schema){
        .lists_parameters = true, .is_pinned = true, .is_per_tick = true, .has_hash = tables->has_hash};
    schema->name = next_string(pool, &strings);
    schema->help = next_string(pool, &strings);
    for (size_t i = 0; i < tables->parameter_count; i++) {
        const ExchangeParameter *given = &tables->parameters[i];
        ParameterSchema *parameter = POOL_APPEND(pool, schema->parameters, schema->parameter_count);
        *parameter = (ParameterSchema){.kind = given->kind,
                                       .role = given->role,
                                       .initial = given->initial,
                                       .minimum = given->minimum,
                                       .maximum = given->maximum};
        parameter->name = next_string(pool, &strings);
        parameter->help = next_string(pool, &strings);
        for (size_t word = 0; word < given->word_count; word++)
            *POOL_APPEND(pool, parameter->words.items, parameter->words.count) = next_string(pool, &strings);
        if (!text_is_identifier(parameter->name) || text_equal(parameter->name, "here") ||
            text_equal(parameter->name, "pi"))
            return fail_broken(error,
                               "its parameter '%s' needs a name of letters, digits and _, and not here or pi",
                               parameter->name);
    }
    read_entries(pool, &strings, tables->system_count, &schema->systems, &schema->system_help);
    read_entries(pool, &strings, tables->phase_count, &schema->phases, &schema->phase_help);
    read_entries(pool, &strings, tables->probe_count, &schema->probes, &schema->probe_help);
    return true;
}

static bool ask_for_tables(Pool *pool, const Config *config, PluginLink *link, Schema *schema, Error *error) {
    Topology unpinned = {0};
    sched_getaffinity(0, sizeof unpinned.allowed, unpinned.allowed.sets);
    const Values values = process_values(pool, config, &(Point){.nominal_n = 1});
    Output output = {.pool = pool};
    Program program = process_program(pool, config, &unpinned, &values, &output);
    const double timeout_s =
        fmin(target_default_timeout_s(NAN),
             fmax(5, config->target.timeout.text ? config->target.timeout.number : INFINITY));
    program.arguments = link->arguments;
    program.limits.timeout_ns = ns_from_seconds(timeout_s);
    LaunchResult result;
    Sample sample;
    if (!plugin_link_run(pool, link, &program, timeout_s, &(Names){0}, &result, &sample, error))
        return false;
    if (sample.status == SAMPLE_OK ? read_tables(pool, &link->exchange->tables, schema, error)
                                   : fail_broken(error, "%s", sample.detail))
        return true;
    error_prefix(error, "cannot use the plug-in %s: ", config->target.plugin.text);
    return false;
}

bool plugin_describe(Pool *pool, const Config *config, Schema *schema, Error *error) {
    PluginLink link;
    const bool ok =
        plugin_link_open(pool, config, &link, error) && ask_for_tables(pool, config, &link, schema, error);
    plugin_link_close(&link);
    return ok;
}
