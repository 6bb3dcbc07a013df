#include "target/plugin/host/tables.h"

#include <dlfcn.h>
#include <string.h>

/* Fills names[] from a table of structs that each start with a name. */
static bool count_entries(const char *what, const void *table, size_t entry_size, size_t *count,
                          Error *error) {
    const char *names[PLUGIN_MAX_ENTRIES + 1];
    for (*count = 0; table; ++*count) {
        memcpy(&names[*count], (const char *)table + *count * entry_size, sizeof *names);
        if (!names[*count])
            break;
        if (*count == PLUGIN_MAX_ENTRIES)
            return fail_input(error, "it has more than %d %ss; does the table end with a NULL name?",
                              PLUGIN_MAX_ENTRIES, what);
        for (size_t earlier = 0; earlier < *count; earlier++)
            if (strcmp(names[earlier], names[*count]) == 0)
                return fail_input(error, "it has two %ss named '%s'", what, names[earlier]);
    }
    return true;
}

static size_t word_count(const simsweep_parameter *parameter) {
    size_t count = 0;
    while (parameter->kind == SIMSWEEP_WORD && parameter->words && count <= PLUGIN_MAX_WORDS &&
           parameter->words[count])
        count++;
    return count;
}

static bool check_parameter(const simsweep_parameter *parameter, Error *error) {
    const char *name = parameter->name;
    if (parameter->kind > SIMSWEEP_WORD || parameter->role > SIMSWEEP_TICKS)
        return fail_input(error, "its parameter '%s' has an unknown kind or role", name);
    if (parameter->role >= SIMSWEEP_THREADS &&
        (parameter->kind != SIMSWEEP_INTEGER || !(parameter->minimum >= 1)))
        return fail_input(
            error, "its parameter '%s' counts threads or ticks, so it must be an integer from 1", name);
    if (parameter->kind != SIMSWEEP_WORD)
        return (parameter->minimum <= parameter->initial && parameter->initial <= parameter->maximum) ||
               fail_input(error, "the initial value of its parameter '%s' is outside its bounds", name);
    const size_t words = word_count(parameter);
    return (words <= PLUGIN_MAX_WORDS && parameter->initial >= 0 && parameter->initial < (double)words) ||
           fail_input(error,
                      "its parameter '%s' needs 1 to %d words, then NULL, and an initial index among them",
                      name, PLUGIN_MAX_WORDS);
}

static bool check_phase(Plugin *plugin, const simsweep_phase *phase, Error *error) {
    bool has_system = false;
    bool is_taken = !*phase->name || strcmp(phase->name, "total") == 0 || strcmp(phase->name, "(other)") == 0;
    for (size_t i = 0; i < plugin->system_count; i++) {
        const char *system = plugin->abi.systems[i].name;
        is_taken |= strcmp(phase->name, system) == 0;
        if (phase->system && strcmp(phase->system, system) == 0)
            has_system = plugin->has_phases[i] = true;
    }
    return (has_system && phase->seconds && !is_taken) ||
           fail_input(
               error,
               "its phase '%s' needs a name of its own, the name of the system that it is part of, and a "
               "seconds function",
               phase->name);
}

static bool check_tables(Plugin *plugin, Error *error) {
    const simsweep_plugin *abi = &plugin->abi;
    if (!count_entries("parameter", abi->parameters, sizeof *abi->parameters, &plugin->parameter_count,
                       error) ||
        !count_entries("system", abi->systems, sizeof *abi->systems, &plugin->system_count, error) ||
        !count_entries("phase", abi->phases, sizeof *abi->phases, &plugin->phase_count, error) ||
        !count_entries("probe", abi->probes, sizeof *abi->probes, &plugin->probe_count, error))
        return false;
    if (!abi->name || !abi->create || !abi->destroy || plugin->system_count == 0)
        return fail_input(error, "it needs a name, create, destroy and at least one system");
    for (size_t i = 0; i < plugin->parameter_count; i++)
        if (!check_parameter(&abi->parameters[i], error))
            return false;
    for (size_t i = 0; i < plugin->system_count; i++)
        if (!abi->systems[i].run || !*abi->systems[i].name || strcmp(abi->systems[i].name, "total") == 0)
            return fail_input(error, "its system '%s' needs a run function, and a name other than 'total'",
                              abi->systems[i].name);
    for (size_t i = 0; i < plugin->phase_count; i++)
        if (!check_phase(plugin, &abi->phases[i], error))
            return false;
    for (size_t i = 0; i < plugin->probe_count; i++)
        if (!abi->probes[i].read)
            return fail_input(error, "its probe '%s' has no read function", abi->probes[i].name);
    return true;
}

bool tables_load(const char *path, Plugin *plugin, Error *error) {
    *plugin = (Plugin){0};
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return fail_input(error, "%s", dlerror());
    const simsweep_plugin *(*describe)(void) =
        (const simsweep_plugin *(*)(void))dlsym(library, "simsweep_describe");
    if (!describe)
        return fail_input(error,
                          "it does not export simsweep_describe; include <simsweep/plugin.h> and define it");
    const simsweep_plugin *abi = describe();
    if (!abi)
        return fail_input(error, "its simsweep_describe returned NULL");
    if (abi->abi_major != SIMSWEEP_ABI_MAJOR)
        return fail_input(error,
                          "it was built for ABI version %u, but this simsweep has version %u; rebuild it "
                          "with this simsweep's plugin.h",
                          abi->abi_major, SIMSWEEP_ABI_MAJOR);
    if (abi->struct_size < offsetof(simsweep_plugin, reset))
        return fail_input(error, "its struct_size is %u; set it to sizeof(simsweep_plugin)",
                          abi->struct_size);
    memcpy(&plugin->abi, abi, abi->struct_size < sizeof *abi ? abi->struct_size : sizeof *abi);
    return check_tables(plugin, error);
}

/* `used` goes past the capacity once a string does not fit. */
static void put(ExchangeTables *tables, size_t *used, const char *text) {
    const size_t size = strlen(text ? text : "") + 1;
    if (*used + size <= sizeof tables->strings)
        memcpy(tables->strings + *used, text ? text : "", size);
    *used += size;
}

static void put_entry(ExchangeTables *tables, size_t *used, const char *name, const char *help) {
    put(tables, used, name);
    put(tables, used, help);
}

bool tables_export(const Plugin *plugin, ExchangeTables *tables, Error *error) {
    const simsweep_plugin *abi = &plugin->abi;
    tables->parameter_count = plugin->parameter_count;
    tables->system_count = plugin->system_count;
    tables->phase_count = plugin->phase_count;
    tables->probe_count = plugin->probe_count;
    tables->has_hash = abi->hash != NULL;
    size_t used = 0;
    put_entry(tables, &used, abi->name, abi->help);
    for (size_t i = 0; i < plugin->parameter_count; i++) {
        const simsweep_parameter *parameter = &abi->parameters[i];
        tables->parameters[i] =
            (ExchangeParameter){parameter->kind,    parameter->role,    parameter->initial,
                                parameter->minimum, parameter->maximum, word_count(parameter)};
        put_entry(tables, &used, parameter->name, parameter->help);
        for (size_t word = 0; word < tables->parameters[i].word_count; word++)
            put(tables, &used, parameter->words[word]);
    }
    for (size_t i = 0; i < plugin->system_count; i++)
        put_entry(tables, &used, abi->systems[i].name, abi->systems[i].help);
    for (size_t i = 0; i < plugin->phase_count; i++)
        put_entry(tables, &used, abi->phases[i].name, abi->phases[i].help);
    for (size_t i = 0; i < plugin->probe_count; i++)
        put_entry(tables, &used, abi->probes[i].name, abi->probes[i].help);
    return used <= sizeof tables->strings ||
           fail_input(error, "its names and help come to more than %d bytes", EXCHANGE_STRING_BYTES);
}
