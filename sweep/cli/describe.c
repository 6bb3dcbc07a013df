#include "cli/commands.h"

#include "base/units.h"
#include "cli/help.h"
#include "report/export/members.h"
#include "target/plugin/describe.h"

#include <jansson.h>
#include <simsweep/plugin.h>

static const char *const kind_names[] = {"integer", "real", "word"};
static const char *const role_names[] = {"workload", "setting", "threads", "ticks"};

static const char *parameter_meaning(Pool *pool, const ParameterSchema *parameter) {
    const bool is_word = parameter->kind == SIMSWEEP_WORD;
    const char *values =
        is_word ? names_join(pool, &parameter->words, ", ")
                : pool_format(pool, "%s, %s to %s", kind_names[parameter->kind],
                              units_count(parameter->minimum).text, units_count(parameter->maximum).text);
    return pool_format(pool, "%s%s(%s; default %s%s)", parameter->help, *parameter->help ? " " : "", values,
                       is_word ? parameter->words.items[(size_t)parameter->initial]
                               : units_exact(parameter->initial).text,
                       parameter->role == SIMSWEEP_WORKLOAD ? "" : "; a setting");
}

static void print_entries(Pool *pool, const char *heading, const Names *names, const char *const *help) {
    HelpList list = {0};
    for (size_t i = 0; i < names->count; i++)
        *POOL_APPEND(pool, list.items, list.count) = (HelpItem){names->items[i], help[i]};
    printf("\n%s:%s\n", heading, names->count ? "" : " none");
    help_print_list(stdout, &list);
}

static void print_text(Pool *pool, const Schema *schema) {
    printf("%s%s%s\n", schema->name, *schema->help ? ": " : "", schema->help);
    Names names = {0};
    const char **meanings = pool_alloc(pool, schema->parameter_count, sizeof *meanings);
    for (size_t i = 0; i < schema->parameter_count; i++)
        meanings[names_add(pool, &names, schema->parameters[i].name)] =
            parameter_meaning(pool, &schema->parameters[i]);
    print_entries(pool, "Parameters", &names, meanings);
    print_entries(pool, "Systems, in the order of a tick", &schema->systems, schema->system_help);
    if (schema->phases.count > 0)
        print_entries(pool, "Phases, which it times itself", &schema->phases, schema->phase_help);
    print_entries(pool, "Probes", &schema->probes, schema->probe_help);
    if (!schema->has_hash)
        puts("\nIt has no state hash, so nothing checks that each repetition does the same work.");
}

static json_t *entries_json(const Names *names, const char *const *help) {
    json_t *entries = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(entries, json_pack("{ssss}", "name", names->items[i], "help", help[i]));
    return entries;
}

static json_t *parameter_json(const ParameterSchema *parameter) {
    json_t *object = json_pack("{ssssssss}", "name", parameter->name, "help", parameter->help, "kind",
                               kind_names[parameter->kind], "role", role_names[parameter->role]);
    if (parameter->kind != SIMSWEEP_WORD) {
        json_object_update_new(object, json_pack("{so?so?so?}", "default", json_real(parameter->initial),
                                                 "minimum", json_real(parameter->minimum), "maximum",
                                                 json_real(parameter->maximum)));
        return object;
    }
    json_t *words = json_array();
    for (size_t i = 0; i < parameter->words.count; i++)
        json_array_append_new(words, json_string(parameter->words.items[i]));
    json_object_update_new(
        object,
        json_pack("{ssso}", "default", parameter->words.items[(size_t)parameter->initial], "words", words));
    return object;
}

static void print_json(const Schema *schema) {
    json_t *parameters = json_array();
    for (size_t i = 0; i < schema->parameter_count; i++)
        json_array_append_new(parameters, parameter_json(&schema->parameters[i]));
    json_t *object = json_pack("{sssssbsosososo}", "name", schema->name, "help", schema->help, "has_hash",
                               schema->has_hash, "parameters", parameters, "systems",
                               entries_json(&schema->systems, schema->system_help), "phases",
                               entries_json(&schema->phases, schema->phase_help), "probes",
                               entries_json(&schema->probes, schema->probe_help));
    members_print(stdout, object);
}

ExitStatus command_describe(Pool *pool, const Options *options, Error *error) {
    Config config;
    Schema schema;
    if (options->operands.count == 0) {
        error_set(error, STATUS_BAD_INPUT, "expected a plug-in, as in 'simsweep describe ecosystem'");
    } else if (config_from_flags(pool, &(Document){0}, &config, error)) {
        config.target.plugin.text = options->operands.items[0];
        if (!plugin_describe(pool, &config, &schema, error))
            return error->status;
        if (options->values[OPTION_JSON])
            print_json(&schema);
        else
            print_text(pool, &schema);
    }
    return error->status;
}
