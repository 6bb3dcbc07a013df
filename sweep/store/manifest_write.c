#include "store/manifest.h"

#include "base/files.h"
#include "base/index.h"
#include "base/units.h"
#include "store/manifest_keys.h"
#include "store/store.h"
#include "table/limits.h"

#include <stdlib.h>
#include <string.h>

static json_t *write_list(const ManifestField *fields, const void *items, size_t count, size_t item_size) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, fields_write(fields, (const char *)items + i * item_size));
    return array;
}

/* Also gathers the first of each name into `facts`. */
static json_t *write_values(Pool *scratch, const Values *values, Values *facts) {
    json_t *object = json_object();
    for (size_t i = 0; i < values->count; i++) {
        const Value *value = &values->items[i];
        if (!values_find(facts, value->name))
            values_set(scratch, facts, *value);
        json_object_set_new(object, value->name,
                            value->word ? fields_write_text(value->word)
                                        : fields_write_number(value->number));
    }
    return object;
}

static json_t *write_sweep(Pool *scratch, const Sweep *sweep) {
    Values parameters = {0};
    Values production = {0};
    json_t *points = json_array();
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Point *point = &sweep->points[i];
        json_t *json = fields_write(point_fields, point);
        json_object_set_new(json, "parameters", write_values(scratch, &point->parameters, &parameters));
        json_object_set_new(json, "production", write_values(scratch, &point->production, &production));
        json_array_append_new(points, json);
    }
    json_t *json = fields_write(sweep_fields, sweep);
    json_object_set_new(json, "kind", json_string(sweep_kind_names[sweep->kind]));
    json_object_set_new(json, "of_workers", json_boolean(sweep->axis.kind == AXIS_OF_WORKERS));
    json_object_set_new(json, "metric", json_string(metrics[sweep->metric].name));
    json_object_set_new(json, "parameters",
                        write_list(parameter_fields, parameters.items, parameters.count, sizeof(Value)));
    json_object_set_new(json, "production",
                        write_list(parameter_fields, production.items, production.count, sizeof(Value)));
    json_object_set_new(json, "points", points);
    return json;
}

static json_t *write_run(Pool *scratch, const Run *run, const Manifest *manifest) {
    json_t *budget = fields_write(budget_fields, &run->plan.budget);
    const Values *systems = &run->plan.budget.systems;
    json_object_set_new(budget, "systems",
                        write_list(system_budget_fields, systems->items, systems->count, sizeof(Value)));
    json_t *sweeps = json_array();
    for (size_t i = 0; i < run->results.sweep_count; i++)
        json_array_append_new(sweeps, write_sweep(scratch, &run->results.sweeps[i]));

    json_t *json = json_pack("{siss}", "format", STORE_FORMAT, "kind", run_kind_names[run->plan.kind]);
    json_object_update_new(json, fields_write(run_fields, run));
    json_object_set_new(json, "machine", fields_write(machine_fields, &run->provenance.machine));
    json_object_set_new(json, "config", fields_write(config_fields, run));
    json_object_set_new(json, "budget", budget);
    json_object_set_new(json, "laws",
                        write_list(law_fields, run->plan.laws, run->plan.law_count, sizeof(ObservedLaw)));
    json_object_set_new(json, "samples", fields_write(samples_fields, manifest));
    json_object_set_new(json, "sweeps", sweeps);
    return json;
}

bool manifest_check_names(const Run *run, Error *error) {
    Index seen = {0};
    bool are_distinct = true;
    for (size_t i = 0; are_distinct && i < run->results.sweep_count; i++) {
        const char *name = run->results.sweeps[i].name;
        are_distinct = index_find(&seen, name, strlen(name)) == NOT_FOUND ||
                       fail_input(error, "two sweeps are named '%.80s'", name);
        index_add(&seen, name, strlen(name), i);
    }
    index_free(&seen);
    return are_distinct;
}

static bool write_text(const char *path, char *text, Error *error) {
    if (!text)
        return fail_broken(error, "cannot write %s: out of memory", path);
    const size_t length = strlen(text);
    if (length >= LARGEST_MANIFEST)
        return fail_input(error, "the plan would make %s larger than the limit of %s; use fewer points", path,
                          units_bytes(LARGEST_MANIFEST).text);
    text[length] = '\n';
    return files_write(path, text, length + 1, error);
}

bool manifest_write(const char *folder, const Run *run, const Manifest *manifest, Error *error) {
    if (!manifest_check_names(run, error))
        return false;
    Pool scratch = {0};
    json_t *json = write_run(&scratch, run, manifest);
    char *text = json_dumps(json, JSON_INDENT(2));
    const bool is_written = write_text(files_join(&scratch, folder, MANIFEST_FILE), text, error);
    free(text);
    json_decref(json);
    pool_free(&scratch);
    return is_written;
}
