#include "profile/tally.h"

#include "profile/symbols.h"

#include <string.h>

/* Lines and paths with less of the whole than this are most of a profile's bulk, and could never be pointed
 * at. */
static const double negligible_share = 1e-6;

static size_t position_of(Index *index, const char *key, size_t next) {
    return index_find_or_add(index, key, strlen(key), next);
}

static size_t function_position(Tally *tally, Pool *scratch, FunctionName id) {
    Profile *profile = &tally->profile;
    const size_t index = position_of(&tally->functions, function_key(scratch, id), profile->function_count);
    if (index == profile->function_count)
        POOL_APPEND(tally->pool, profile->functions, profile->function_count)->id = id;
    return index;
}

void tally_add(Tally *tally, FunctionName id, LineCount place) {
    if (!(place.count > 0))
        return;
    Pool scratch = {0};
    const size_t index = function_position(tally, &scratch, id);
    FunctionCount *function = &tally->profile.functions[index];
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

void tally_add_path(Tally *tally, FunctionName id, PathCount path) {
    if (!(path.count > 0))
        return;
    Pool scratch = {0};
    const size_t index = function_position(tally, &scratch, id);
    FunctionCount *function = &tally->profile.functions[index];
    const size_t position =
        position_of(&tally->paths, function_path_key(&scratch, index, &path), function->path_count);
    if (position == function->path_count)
        *POOL_APPEND(tally->pool, function->paths, function->path_count) =
            (PathCount){pool_copy(tally->pool, path.callers), path.routine, 0};
    function->paths[position].count += path.count;
    pool_free(&scratch);
}

static Owner owner_of(const Frame *frame) {
    return frame->id.owner ? frame->id.owner : symbols_owner(frame->id.name, frame->id.object, frame->file);
}

/* Those of the same owner. A recursion is cut back to where it began, so that its depth makes no new path. */
static const char *callers_of(Pool *pool, const Frame *frames, size_t depth, Owner owner) {
    Names names = {0};
    for (size_t i = depth; i-- > 0;) {
        if (owner_of(&frames[i]) != owner)
            continue;
        const size_t earlier = names_find(&names, frames[i].id.name);
        if (earlier == NOT_FOUND)
            names_append(pool, &names, frames[i].id.name);
        else
            names.count = earlier + 1;
    }
    if (names.items)
        names.items[names.count - 1] = "";
    return names_join(pool, &names, PATH_SEPARATOR);
}

void tally_add_stack(Tally *tally, const Frame *frames, size_t depth, double count) {
    if (depth == 0)
        return;
    size_t charged = 0;
    Owner owner = owner_of(frames);
    for (size_t i = 1; i < depth && owner != OWNER_USER; i++) {
        if (owner_of(&frames[i]) > owner) {
            charged = i;
            owner = owner_of(&frames[i]);
        }
    }
    const Frame *frame = &frames[charged];
    const FunctionName id = {frame->id.name, frame->id.object, frame->file, owner};
    Pool scratch = {0};
    tally_add(tally, id, (LineCount){frame->file, frame->line, count});
    tally_add_path(tally, id,
                   (PathCount){callers_of(&scratch, frame, depth - charged, owner),
                               charged > 0 ? frames[charged - 1].id.name : NULL, count});
    pool_free(&scratch);
}

bool tally_check_size(size_t function_count, Error *error) {
    return function_count <= MOST_PROFILED_FUNCTIONS ||
           fail_input(error, "more functions than the limit of %d", MOST_PROFILED_FUNCTIONS);
}

Profile tally_finish(Tally *tally) {
    index_free(&tally->functions);
    index_free(&tally->lines);
    index_free(&tally->paths);
    const double least = negligible_share * profile_total(&tally->profile);
    for (size_t i = 0; i < tally->profile.function_count; i++) {
        FunctionCount *function = &tally->profile.functions[i];
        size_t kept = 0;
        for (size_t j = 0; j < function->line_count; j++)
            if (function->lines[j].count >= least)
                function->lines[kept++] = function->lines[j];
        function->line_count = kept;
        kept = 0;
        for (size_t j = 0; j < function->path_count; j++)
            if (function->paths[j].count >= least)
                function->paths[kept++] = function->paths[j];
        function->path_count = kept;
    }
    return tally->profile;
}
