#include "store/profiles.h"

#include "base/files.h"
#include "store/fields.h"
#include "table/limits.h"

#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const ManifestField function_fields[] = {{"name", FIELD_NAME, offsetof(FunctionCount, id.name)},
                                                {"object", FIELD_TEXT, offsetof(FunctionCount, id.object)},
                                                {"source", FIELD_TEXT, offsetof(FunctionCount, id.source)},
                                                {"count", FIELD_NUMBER, offsetof(FunctionCount, count)},
                                                {0}};

static const ManifestField line_fields[] = {{"file", FIELD_TEXT, offsetof(LineCount, file)},
                                            {"line", FIELD_COUNT, offsetof(LineCount, line)},
                                            {"count", FIELD_NUMBER, offsetof(LineCount, count)},
                                            {0}};

static const ManifestField path_fields[] = {{"callers", FIELD_TEXT, offsetof(PathCount, callers)},
                                            {"routine", FIELD_TEXT, offsetof(PathCount, routine)},
                                            {"count", FIELD_NUMBER, offsetof(PathCount, count)},
                                            {0}};

static const char *const owner_names[] = {"unknown", "runtime", "package", "user"};

static const char *folder_beside(Pool *pool, const char *samples_path) {
    return files_join(pool, dirname(pool_copy(pool, samples_path)), "profiles");
}

bool profiles_write(const char *samples_path, size_t number, const Profile *profile, Error *error) {
    json_t *functions = json_array();
    for (size_t i = 0; i < profile->function_count; i++) {
        const FunctionCount *function = &profile->functions[i];
        json_t *object = fields_write(function_fields, function);
        json_t *lines = json_array();
        for (size_t j = 0; j < function->line_count; j++)
            json_array_append_new(lines, fields_write(line_fields, &function->lines[j]));
        json_object_set_new(object, "lines", lines);
        json_t *paths = json_array();
        for (size_t j = 0; j < function->path_count; j++)
            json_array_append_new(paths, fields_write(path_fields, &function->paths[j]));
        json_object_set_new(object, "paths", paths);
        json_object_set_new(object, "owner", json_string(owner_names[function->id.owner]));
        json_array_append_new(functions, object);
    }
    Pool pool = {0};
    const char *folder = folder_beside(&pool, samples_path);
    char *text = json_dumps(functions, JSON_COMPACT);
    const bool ok = (text || fail_broken(error, "cannot write a profile: out of memory")) &&
                    files_make_folders(folder, error) &&
                    files_write(pool_format(&pool, "%s/%zu.json", folder, number), text, strlen(text), error);
    free(text);
    json_decref(functions);
    pool_free(&pool);
    return ok;
}

static bool read_function(Pool *pool, const json_t *object, FunctionCount *function, Error *error) {
    const json_t *lines = json_object_get(object, "lines");
    bool ok = fields_read(pool, object, function_fields, function, error);
    bool is_negative = function->count < 0;
    for (size_t i = 0; ok && i < json_array_size(lines); i++) {
        LineCount *line = POOL_APPEND(pool, function->lines, function->line_count);
        ok = fields_read(pool, json_array_get(lines, i), line_fields, line, error);
        is_negative |= line->count < 0;
    }
    const json_t *paths = json_object_get(object, "paths");
    for (size_t i = 0; ok && i < json_array_size(paths); i++) {
        PathCount *path = POOL_APPEND(pool, function->paths, function->path_count);
        path->callers = "";
        ok = fields_read(pool, json_array_get(paths, i), path_fields, path, error);
        is_negative |= path->count < 0;
    }
    /* Version 0.2.0 kept one caller, and no paths. */
    const char *caller = fields_read_text(pool, json_object_get(object, "caller"));
    if (caller)
        *POOL_APPEND(pool, function->paths, function->path_count) =
            (PathCount){pool_format(pool, "%s" PATH_SEPARATOR, caller), NULL, function->count};
    for (Owner owner = 0; owner < COUNT_OF(owner_names); owner++)
        if (text_equal(json_string_value(json_object_get(object, "owner")), owner_names[owner]))
            function->id.owner = owner;
    return ok && (!is_negative || fail_input(error, "found a count below zero"));
}

bool profiles_read(Pool *pool, const char *samples_path, double number, double total, Profile *profile,
                   Error *error) {
    const char *path = pool_format(pool, "%s/%.0f.json", folder_beside(pool, samples_path), number);
    char *text;
    size_t length;
    if (!files_read(pool, path, LARGEST_MANIFEST, &text, &length, error))
        return false;
    json_t *functions = json_loadb(text, length, 0, NULL);
    *profile = (Profile){0};
    bool ok = json_is_array(functions) || fail_input(error, "expected a JSON list of functions");
    for (size_t i = 0; ok && i < json_array_size(functions); i++)
        ok = read_function(pool, json_array_get(functions, i),
                           POOL_APPEND(pool, profile->functions, profile->function_count), error);
    json_decref(functions);
    /* A spreadsheet may have shortened the total to a few figures. */
    if (ok && !(fabs(profile_total(profile) - total) <= 1 + 5e-3 * total))
        ok = fail_input(error, "its functions add up to %.0f, but its sample counted %.0f",
                        profile_total(profile), total);
    if (!ok)
        error_locate(error, path, 0);
    return ok;
}
