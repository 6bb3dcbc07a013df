#include "analyse/functions/gather.h"

#include "base/index.h"

#include <string.h>

typedef struct {
    Pool *pool;
    Pool keys;
    size_t point_count;
    Gathered gathered;
    Index functions;
    Index lines;
} Gatherer;

/* NOT_FOUND for a new key, unless that may be added, at `next`. */
static size_t position_of(Index *index, const char *key, bool may_add, size_t next) {
    const size_t length = strlen(key);
    return may_add ? index_find_or_add(index, key, length, next) : index_find(index, key, length);
}

static double *blank_counts(const Gatherer *gatherer) {
    return pool_alloc(gatherer->pool, gatherer->point_count, sizeof(double));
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
    for (const LineCount *line = counted->lines; line < counted->lines + counted->line_count; line++) {
        const size_t position = position_of(&gatherer->lines, function_line_key(&gatherer->keys, index, line),
                                            is_last, function->line_count);
        if (position == function->line_count)
            *POOL_APPEND(gatherer->pool, function->lines, function->line_count) =
                (LineCounts){line->file, line->line, blank_counts(gatherer)};
        if (position != NOT_FOUND)
            function->lines[position].counts[point] += weight * line->count;
    }
}

Gathered gather_counts(Pool *pool, const Point *const *points, size_t point_count) {
    Gatherer gatherer = {pool, .point_count = point_count};
    for (size_t i = point_count; i-- > 0;) {
        for (size_t j = 0; j < points[i]->profile_count; j++) {
            const Profile *profile = &points[i]->profiles[j];
            for (size_t k = 0; k < profile->function_count; k++)
                add_function(&gatherer, &profile->functions[k], i, 1 / (double)points[i]->profile_count);
            pool_free(&gatherer.keys);
        }
    }
    index_free(&gatherer.functions);
    index_free(&gatherer.lines);
    return gatherer.gathered;
}
