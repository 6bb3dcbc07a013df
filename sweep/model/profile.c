#include "model/profile.h"

const char *function_key(Pool *pool, FunctionName id) {
    return pool_format(pool, "%s\n%s\n%s", id.name, id.object ? id.object : "", id.source ? id.source : "");
}

const char *function_line_key(Pool *pool, size_t function, const LineCount *line) {
    return pool_format(pool, "%zu:%zu:%s", function, line->line, line->file ? line->file : "");
}

const char *function_path_key(Pool *pool, size_t function, const PathCount *path) {
    return pool_format(pool, "%zu:%s%s", function, path->callers, path->routine ? path->routine : "");
}

bool function_is_unnamed(FunctionName id) {
    return text_after(id.name, "0x") || text_equal(id.name, "[unknown]");
}

double profile_total(const Profile *profile) {
    double total = 0;
    for (size_t i = 0; i < profile->function_count; i++)
        total += profile->functions[i].count;
    return total;
}

void profile_scale(Profile *profile, double factor) {
    for (size_t i = 0; i < profile->function_count; i++) {
        FunctionCount *function = &profile->functions[i];
        function->count *= factor;
        for (size_t j = 0; j < function->line_count; j++)
            function->lines[j].count *= factor;
        for (size_t j = 0; j < function->path_count; j++)
            function->paths[j].count *= factor;
    }
}

static const char *copy_known(Pool *pool, const char *text) {
    return text ? pool_copy(pool, text) : NULL;
}

Profile profile_copy(Pool *pool, const Profile *profile) {
    Profile copy = {pool_alloc(pool, profile->function_count, sizeof(FunctionCount)),
                    profile->function_count};
    for (size_t i = 0; i < copy.function_count; i++) {
        const FunctionCount *function = &profile->functions[i];
        const FunctionName id = {pool_copy(pool, function->id.name), copy_known(pool, function->id.object),
                                 copy_known(pool, function->id.source), function->id.owner};
        LineCount *lines = pool_alloc(pool, function->line_count, sizeof *lines);
        for (size_t j = 0; j < function->line_count; j++) {
            lines[j] = function->lines[j];
            lines[j].file = copy_known(pool, lines[j].file);
        }
        PathCount *paths = pool_alloc(pool, function->path_count, sizeof *paths);
        for (size_t j = 0; j < function->path_count; j++) {
            const PathCount *path = &function->paths[j];
            paths[j] =
                (PathCount){pool_copy(pool, path->callers), copy_known(pool, path->routine), path->count};
        }
        copy.functions[i] =
            (FunctionCount){id, function->count, lines, function->line_count, paths, function->path_count};
    }
    return copy;
}
