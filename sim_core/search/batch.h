/* Up to LANES targets against some ranges of foragers. The file that includes this defines what wide.h needs.
 */
#ifndef ECO_BATCH_H
#define ECO_BATCH_H

#include "search/nearest.h"
#include "search/wide.h"

/* For each target, its best row or run so far. */
typedef struct {
    Words row;
    Reals best, second; /* squared distances; where they are equal, ids have to decide */
} Leaders;

WIDE void offer(Leaders *leaders, Reals distance, Words row) {
    leaders->row = wide_pick_less(distance, leaders->best, row, leaders->row);
    leaders->second = wide_min(leaders->second, wide_max(leaders->best, distance));
    leaders->best = wide_min(leaders->best, distance);
}

WIDE Reals wide_signed(Words differences) {
#if __GNUC__ >= 9 || defined(__clang__)
    return __builtin_convertvector((Integers)differences, Reals);
#else
    Reals reals = {0};
    for (int lane = 0; lane < LANES; lane++)
        reals[lane] = (float)(int32_t)differences[lane];
    return reals;
#endif
}

/* distance_squared, to the bit. */
WIDE Reals wide_distances(Words dx, Words dy) {
    const Reals across = wide_signed(dx), up = wide_signed(dy);
    return across * across + up * up;
}

WIDE uint32_t count_rows(const Range *ranges, uint32_t range_count) {
    uint32_t rows = 0;
    for (uint32_t i = 0; i < range_count; i++)
        rows += ranges[i].end - ranges[i].first;
    return rows;
}

static void match_plainly(const World *world, uint32_t target, const Range *ranges, uint32_t range_count) {
    Match match = match_none(world);
    for (uint32_t i = 0; i < range_count; i++)
        match = match_improve(match, &world->foragers, ranges[i], world->targets.x[target],
                              world->targets.y[target]);
    match_store(world, target, match);
}

/* Stores each target's match, and returns their distances. Lanes past the last target mean nothing. */
WIDE Reals match_batch(const World *world, Range targets, const Range *ranges, uint32_t range_count) {
    const Table *foragers = &world->foragers;
    const Words x = wide_load(world->targets.x + targets.first),
                y = wide_load(world->targets.y + targets.first);
    const Reals reach = (Reals){0} + world->rules.reach;
    Leaders leaders = {(Words){0} + NO_ROW, reach, reach};
    for (uint32_t i = 0; i < range_count; i++) {
        Words rows = (Words){0} + ranges[i].first;
        for (size_t row = ranges[i].first; row < ranges[i].end; row++, rows += 1)
            offer(&leaders, wide_distances(x - foragers->x[row], y - foragers->y[row]), rows);
    }
    const uint32_t count = targets.end - targets.first;
    const Words nearest = leaders.row;
    const Reals best = leaders.best;
    if (count == LANES) {
        memcpy(world->scratch.nearest + targets.first, &nearest, sizeof nearest);
        memcpy(world->scratch.distance + targets.first, &best, sizeof best);
    } else {
        for (uint32_t lane = 0; lane < count; lane++)
            match_store(world, targets.first + lane, (Match){best[lane], 0, nearest[lane]});
    }
    uint32_t tied = wide_less(best, reach) & ~wide_less(best, leaders.second) & ((1U << count) - 1);
    for (; tied; tied &= tied - 1)
        match_plainly(world, targets.first + (uint32_t)__builtin_ctz(tied), ranges, range_count);
    return best;
}

#endif
