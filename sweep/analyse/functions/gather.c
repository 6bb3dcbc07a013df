#include "analyse/functions/gather.h"

#include "base/index.h"

#include <math.h>
#include <string.h>

typedef struct {
    Pool *pool;
    Pool keys;
    size_t point_count;
    Gathered gathered;
    Index functions;
    Index lines;
    Index paths;
} Gatherer;

/* NOT_FOUND for a new key, unless that may be added, at `next`. */
static size_t position_of(Index *index, const char *key, bool may_add, size_t next) {
    const size_t length = strlen(key);
    return may_add ? index_find_or_add(index, key, length, next) : index_find(index, key, length);
}

static double *blank_counts(const Gatherer *gatherer) {
    return pool_alloc(gatherer->pool, gatherer->point_count, sizeof(double));
}

static void add_part(Gatherer *gatherer, Index *index, const char *key, PartList *parts, PartCounts part,
                     size_t point, double count) {
    const size_t position = position_of(index, key, point + 1 == gatherer->point_count, parts->count);
    if (position == parts->count) {
        part.counts = blank_counts(gatherer);
        *POOL_APPEND(gatherer->pool, parts->items, parts->count) = part;
    }
    if (position != NOT_FOUND)
        parts->items[position].counts[point] += count;
}

static void add_function(Gatherer *gatherer, const FunctionCount *counted, size_t point, double weight) {
    Gathered *all = &gatherer->gathered;
    const bool is_last = point + 1 == gatherer->point_count;
    const size_t index =
        position_of(&gatherer->functions, function_key(&gatherer->keys, counted->id), is_last, all->count);
    if (index == NOT_FOUND)
        return;
    if (index == all->count)
        *POOL_APPEND(gatherer->pool, all->items, all->count) =
            (FunctionCounts){counted->id, blank_counts(gatherer), .mean_squares = blank_counts(gatherer)};
    FunctionCounts *function = &all->items[index];
    function->counts[point] += weight * counted->count;
    function->mean_squares[point] += weight * counted->count * counted->count;
    FOR_EACH (const LineCount, line, counted->lines, counted->line_count)
        add_part(gatherer, &gatherer->lines, function_line_key(&gatherer->keys, index, line),
                 &function->lines, (PartCounts){.line = *line}, point, weight * line->count);
    FOR_EACH (const PathCount, path, counted->paths, counted->path_count)
        add_part(gatherer, &gatherer->paths, function_path_key(&gatherer->keys, index, path),
                 &function->paths, (PartCounts){.path = *path}, point, weight * path->count);
}

/* Where the name stands among the callers, or NULL. */
static const char *find_caller(const char *callers, const char *name) {
    for (const char *at = callers; *at; at += strcspn(at, PATH_SEPARATOR), at += *at != '\0')
        if (text_after(at, name) && at[strlen(name)] == *PATH_SEPARATOR)
            return at;
    return NULL;
}

/* Moves to `held` what the function counted through it, and gives what is left. */
static FunctionCount hand_over(Pool *pool, const FunctionCount *function, FunctionCount *held) {
    const bool is_holder = text_equal(function->id.name, held->id.name);
    FunctionCount left = {function->id, .count = is_holder ? 0 : function->count};
    FOR_EACH (const PathCount, path, function->paths, function->path_count) {
        const char *at = is_holder ? strchr(path->callers, '\0') : find_caller(path->callers, held->id.name);
        if (!at) {
            *POOL_APPEND(pool, left.paths, left.path_count) = *path;
            continue;
        }
        *POOL_APPEND(pool, held->paths, held->path_count) =
            (PathCount){pool_copy_n(pool, path->callers, (size_t)(at - path->callers)),
                        is_holder ? path->routine : function->id.name, path->count};
        left.count -= is_holder ? 0 : path->count;
    }
    if (left.path_count == function->path_count && !is_holder)
        return *function;
    left.count = left.path_count > 0 ? fmax(0, left.count) : 0;
    held->count += function->count - left.count;
    return left;
}

Gathered gather_counts(Pool *pool, const Point *const *points, size_t point_count,
                       const FunctionName *holder) {
    Gatherer gatherer = {pool, .point_count = point_count};
    for (size_t i = point_count; i-- > 0;) {
        const double weight = 1 / (double)points[i]->profile_count;
        for (size_t j = 0; j < points[i]->profile_count; j++) {
            const Profile *profile = &points[i]->profiles[j];
            FunctionCount held = {.id = holder ? *holder : (FunctionName){0}};
            for (size_t k = 0; k < profile->function_count; k++) {
                const FunctionCount left =
                    holder ? hand_over(pool, &profile->functions[k], &held) : profile->functions[k];
                if (left.count > 0)
                    add_function(&gatherer, &left, i, weight);
            }
            if (held.count > 0)
                add_function(&gatherer, &held, i, weight);
            pool_free(&gatherer.keys);
        }
    }
    index_free(&gatherer.functions);
    index_free(&gatherer.lines);
    index_free(&gatherer.paths);
    return gatherer.gathered;
}
