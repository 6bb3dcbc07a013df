#include "store/manifest.h"

#include "base/files.h"
#include "base/units.h"
#include "store/manifest_keys.h"
#include "store/store.h"
#include "table/limits.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static bool read_kind(const json_t *object, const char *const *names, size_t count, size_t *kind,
                      Error *error) {
    const char *name = json_string_value(json_object_get(object, "kind"));
    for (*kind = 0; *kind < count; ++*kind)
        if (text_equal(name, names[*kind]))
            return true;
    return fail_input(error, "found the unknown kind '%.80s'", name ? name : "");
}

static bool find_list(const json_t *object, const char *key, size_t most, const json_t **list, Error *error) {
    *list = json_object_get(object, key);
    if (*list && !json_is_array(*list))
        return fail_input(error, "expected a list for '%s'", key);
    return json_array_size(*list) <= most || fail_input(error, "more '%s' than the limit of %zu", key, most);
}

static bool read_named(Pool *pool, const json_t *object, const char *key, const ManifestField *fields,
                       Values *values, Error *error) {
    const json_t *list;
    if (!find_list(object, key, MOST_COLUMNS, &list, error))
        return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        Value value = {.number = NAN};
        if (!fields_read(pool, json_array_get(list, i), fields, &value, error))
            return false;
        values_set(pool, values, value);
    }
    return true;
}

static bool read_values(Pool *pool, json_t *object, const Values *facts, Values *values, Error *error) {
    const char *name;
    json_t *json;
    json_object_foreach (object, name, json) {
        const Value *fact = values_find(facts, name);
        if (!fact)
            return fail_input(error, "a point has '%.80s', which its sweep does not list", name);
        Value value = *fact;
        value.number = json_is_number(json) ? json_number_value(json) : NAN;
        value.word = fields_read_text(pool, json);
        if (!value.word && !json_is_number(json) && !json_is_null(json))
            return fail_input(error, "expected a number or a word for '%.80s'", name);
        *POOL_APPEND(pool, values->items, values->count) = value;
    }
    return true;
}

static bool read_points(Pool *pool, const json_t *json, Sweep *sweep, Error *error) {
    Values parameters = {0};
    Values production = {0};
    const json_t *list;
    if (!read_named(pool, json, "parameters", parameter_fields, &parameters, error) ||
        !read_named(pool, json, "production", parameter_fields, &production, error) ||
        !find_list(json, "points", SIZE_MAX, &list, error))
        return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        Point *point = sweep_add_point(pool, sweep, NAN);
        if (!fields_read(pool, item, point_fields, point, error) ||
            !read_values(pool, json_object_get(item, "parameters"), &parameters, &point->parameters, error) ||
            !read_values(pool, json_object_get(item, "production"), &production, &point->production, error))
            return false;
        if (!(point->n > 0))
            return fail_input(error, "expected an 'n' above zero for point %zu", i);
    }
    return true;
}

/* Without the key, a sweep is timed. */
static bool read_metric(const json_t *json, const Run *run, Sweep *sweep, Error *error) {
    const char *name = json_string_value(json_object_get(json, "metric"));
    for (MetricId metric = 0; metric < METRIC_COUNT; metric++) {
        const bool may_lead = metrics[metric].is_profiled ? run->plan.profiler && sweep->kind != SWEEP_GRID
                                                          : metric == METRIC_TIME;
        sweep->metric = metric;
        if (may_lead && (!name || text_equal(name, metrics[metric].name)))
            return true;
    }
    return fail_input(error, "found the metric '%.80s', which this sweep cannot have", name);
}

/* Release 0.1 stored the clock among the systems, where it would outweigh its own parts. */
static void drop_clock(const Run *run, Names *systems) {
    const size_t clock = run->plan.clock ? names_find(systems, run->plan.clock) : NOT_FOUND;
    if (clock != NOT_FOUND && systems->count > 1)
        memmove(&systems->items[clock], &systems->items[clock + 1],
                (--systems->count - clock) * sizeof *systems->items);
}

static bool read_sweep(Pool *pool, const json_t *json, Run *run, Error *error) {
    size_t kind;
    if (!read_kind(json, sweep_kind_names, SWEEP_KIND_COUNT, &kind, error))
        return false;
    Sweep *sweep = run_add_sweep(pool, run, "", (SweepKind)kind);
    if (!fields_read(pool, json, sweep_fields, sweep, error) || !read_metric(json, run, sweep, error))
        return false;
    sweep->axis.kind = json_is_true(json_object_get(json, "of_workers")) && sweep->metric == METRIC_TIME
                           ? AXIS_OF_WORKERS
                           : AXIS_OF_SIZE;
    if (sweep->kind == SWEEP_GRID && !(sweep->grid_axes[0] && sweep->grid_axes[1]))
        return fail_input(error, "expected 'grid_x' and 'grid_y' for a grid");
    if (sweep->systems.count > MOST_SYSTEMS)
        return fail_input(error, "more 'systems' than the limit of %d", MOST_SYSTEMS);
    drop_clock(run, &sweep->systems);
    return read_points(pool, json, sweep, error);
}

static bool read_plan(Pool *pool, const json_t *json, Run *run, Error *error) {
    const json_t *laws;
    const json_t *sweeps;
    if (!find_list(json, "laws", MOST_COLUMNS, &laws, error) ||
        !find_list(json, "sweeps", SIZE_MAX, &sweeps, error))
        return false;
    for (size_t i = 0; i < json_array_size(laws); i++) {
        ObservedLaw *law = POOL_APPEND(pool, run->plan.laws, run->plan.law_count);
        *law = (ObservedLaw){NULL, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, 0};
        if (!fields_read(pool, json_array_get(laws, i), law_fields, law, error))
            return false;
    }
    for (size_t i = 0; i < json_array_size(sweeps); i++) {
        if (!read_sweep(pool, json_array_get(sweeps, i), run, error)) {
            error_prefix(error, "sweep %zu: ", i + 1);
            return false;
        }
    }
    return manifest_check_names(run, error);
}

static bool check_format(const json_t *json, Error *error) {
    const json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format > STORE_FORMAT)
        return fail_input(error,
                          "this run is in format %lld, but simsweep " SIMSWEEP_VERSION
                          " reads only up to format %d; use a later release",
                          (long long)format, STORE_FORMAT);
    return format >= 1 || fail_input(error, "found no 'format', so simsweep did not write this file");
}

static bool read_run(Pool *pool, const json_t *json, Run *run, Manifest *manifest, Error *error) {
    size_t kind;
    if (!check_format(json, error) || !read_kind(json, run_kind_names, RUN_KIND_COUNT, &kind, error))
        return false;
    *run = run_blank((RunKind)kind);
    *manifest = (Manifest){0};
    const json_t *budget = json_object_get(json, "budget");
    return fields_read(pool, json, run_fields, run, error) &&
           fields_read(pool, json_object_get(json, "machine"), machine_fields, &run->provenance.machine,
                       error) &&
           fields_read(pool, json_object_get(json, "config"), config_fields, run, error) &&
           fields_read(pool, json_object_get(json, "samples"), samples_fields, manifest, error) &&
           (manifest->layout.parameters.count + manifest->layout.probes.count <= MOST_COLUMNS ||
            fail_input(error, "more columns than the limit of %d", MOST_COLUMNS)) &&
           fields_read(pool, budget, budget_fields, &run->plan.budget, error) &&
           read_named(pool, budget, "systems", system_budget_fields, &run->plan.budget.systems, error) &&
           read_plan(pool, json, run, error);
}

static json_t *parse_file(Pool *scratch, const char *folder, const char *path, Error *error) {
    if (files_is_folder(folder) && access(path, F_OK) != 0) {
        error_set(error, STATUS_BAD_INPUT, "%s: found no " MANIFEST_FILE ", so this folder holds no run",
                  folder);
        return NULL;
    }
    char *text;
    size_t length;
    if (!files_read(scratch, path, LARGEST_MANIFEST, &text, &length, error))
        return NULL;
    const size_t mark = text_after(text, "\xEF\xBB\xBF") ? 3 : 0;
    json_error_t failure;
    json_t *json = json_loadb(text + mark, length - mark, 0, &failure);
    if (!json)
        (void)fail_at(error, path, failure.line > 0 ? (size_t)failure.line : 0, "not valid JSON: %s",
                      text_printable(scratch, failure.text, strlen(failure.text)));
    return json;
}

bool manifest_read(Pool *pool, const char *folder, Run *run, Manifest *manifest, Error *error) {
    Pool scratch = {0};
    const char *path = files_join(&scratch, folder, MANIFEST_FILE);
    json_t *json = parse_file(&scratch, folder, path, error);
    const bool is_read = json && read_run(pool, json, run, manifest, error);
    if (json && !is_read)
        error_locate(error, path, 0);
    json_decref(json);
    pool_free(&scratch);
    return is_read;
}
