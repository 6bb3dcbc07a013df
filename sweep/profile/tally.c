#include "profile/tally.h"

#include "profile/symbols.h"

#include <string.h>

/* Lines with less of the whole than this are most of a profile's bulk, and could never be pointed at. */
static const double negligible_share = 1e-6;

static size_t position_of(Index *index, const char *key, size_t next) {
    return index_find_or_add(index, key, strlen(key), next);
}

void tally_add(Tally *tally, FunctionName id, LineCount place) {
    if (!(place.count > 0))
        return;
    Pool scratch = {0};
    Profile *profile = &tally->profile;
    const size_t index = position_of(&tally->functions, function_key(&scratch, id), profile->function_count);
    if (index == profile->function_count)
        POOL_APPEND(tally->pool, profile->functions, profile->function_count)->id = id;
    FunctionCount *function = &profile->functions[index];
    function->count += place.count;
    if (place.line > 0) {
        const size_t line =
            position_of(&tally->lines, function_line_key(&scratch, index, &place), function->line_count);
        if (line == function->line_count)
            *POOL_APPEND(tally->pool, function->lines, function->line_count) = place;
        else
            function->lines[line].count += place.count;
    }
    pool_free(&scratch);
}

void tally_add_stack(Tally *tally, const Frame *frames, size_t depth, double count) {
    size_t entry = 0;
    while (entry + 1 < depth && symbols_is_runtime(frames[entry].id) &&
           symbols_is_runtime(frames[entry + 1].id))
        entry++;
    size_t above = entry + 1;
    while (above < depth && text_equal(frames[above].id.name, frames[entry].id.name))
        above++;

    /* Where the profiler names no objects, any function may be a library's. */
    FunctionName id = frames[entry].id;
    const bool has_caller = above < depth && !symbols_is_runtime(frames[above].id) &&
                            (!id.object || symbols_enters_library(frames[above].id, id));
    id.caller = has_caller ? frames[above].id.name : NULL;
    const Frame *place = has_caller && !frames[entry].file ? &frames[above] : &frames[entry];
    tally_add(tally, id, (LineCount){place->file, place->line, count});
}

bool tally_check_size(size_t function_count, Error *error) {
    return function_count <= MOST_PROFILED_FUNCTIONS ||
           fail_input(error, "more functions than the limit of %d", MOST_PROFILED_FUNCTIONS);
}

Profile tally_finish(Tally *tally) {
    index_free(&tally->functions);
    index_free(&tally->lines);
    const double least = negligible_share * profile_total(&tally->profile);
    for (size_t i = 0; i < tally->profile.function_count; i++) {
        FunctionCount *function = &tally->profile.functions[i];
        size_t kept = 0;
        for (size_t j = 0; j < function->line_count; j++)
            if (function->lines[j].count >= least)
                function->lines[kept++] = function->lines[j];
        function->line_count = kept;
    }
    return tally->profile;
}
