/* Targets against very many foragers. A quick, rough pass finds which run of rows holds each target's
 * nearest, and an exact one looks there again. Where rounding could have chosen the run, the plain search
 * decides. */
#ifndef ECO_RUNS_H
#define ECO_RUNS_H

#include "search/batch.h"

#include <math.h>

enum {
    RUN_ROWS = 32,
    FEWEST_ROWS_A_RANGE = 3 * RUN_ROWS,
    RUN_VECTORS = 3,
    RUN_TARGETS = RUN_VECTORS * LANES
};

/* The targets as floats, measured from the first of them. */
typedef struct {
    Reals x[RUN_VECTORS], y[RUN_VECTORS];
    uint32_t origin_x, origin_y;
} Offsets;

WIDE void meet_run(const Offsets *targets, const Table *foragers, uint32_t first, Leaders *leaders) {
    float x[RUN_ROWS], y[RUN_ROWS];
#pragma GCC unroll 8
    for (size_t row = 0; row < RUN_ROWS; row += LANES) {
        const Reals across = wide_signed(wide_load(foragers->x + first + row) - targets->origin_x);
        const Reals up = wide_signed(wide_load(foragers->y + first + row) - targets->origin_y);
        memcpy(x + row, &across, sizeof across);
        memcpy(y + row, &up, sizeof up);
    }
    Reals least[RUN_VECTORS];
#pragma GCC unroll 4
    for (size_t i = 0; i < RUN_VECTORS; i++)
        least[i] = (Reals){0} + INFINITY;
#pragma GCC unroll 2
    for (size_t row = 0; row < RUN_ROWS; row++) {
#pragma GCC unroll 4
        for (size_t i = 0; i < RUN_VECTORS; i++) {
            const Reals across = targets->x[i] - x[row], up = targets->y[i] - y[row];
            least[i] = wide_min(least[i], wide_multiply_add(across, across, up * up));
        }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < RUN_VECTORS; i++)
        offer(&leaders[i], least[i], (Words){0} + first);
}

/* Exact. False, with nothing stored, if two foragers of the run tie. */
WIDE bool match_in_run(const World *world, uint32_t target, uint32_t first) {
    const Table *foragers = &world->foragers;
    Reals distances[RUN_ROWS / LANES], least = (Reals){0} + INFINITY;
#pragma GCC unroll 8
    for (size_t i = 0; i < RUN_ROWS / LANES; i++) {
        distances[i] = wide_distances(world->targets.x[target] - wide_load(foragers->x + first + i * LANES),
                                      world->targets.y[target] - wide_load(foragers->y + first + i * LANES));
        least = wide_min(least, distances[i]);
    }
    least = wide_least(least);
    uint32_t farther = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < RUN_ROWS / LANES; i++)
        farther |= wide_less(least, distances[i]) << i * LANES;
    if (__builtin_popcount(~farther) > 1)
        return false;
    const Match nearest = {least[0], 0, first + (uint32_t)__builtin_ctz(~farther)};
    match_store(world, target, nearest.distance < world->rules.reach ? nearest : match_none(world));
    return true;
}

/* The squared distance from the first target to the farthest. */
WIDE float span_of(const Table *targets, Range rows) {
    float span = 0;
#pragma omp simd reduction(max : span)
    for (size_t row = rows.first; row < rows.end; row++) {
        const float distance = distance_squared(targets->x[row] - targets->x[rows.first],
                                                targets->y[row] - targets->y[rows.first]);
        span = distance > span ? distance : span;
    }
    return span;
}

/* Matches up to RUN_TARGETS. False, with nothing done, if the offset of a forager in reach could wrap round
 * the torus. A run may go on past its range, since meeting more foragers changes nothing. */
static WIDE_TARGET bool match_by_runs(const World *world, Range targets, const Range *ranges,
                                      uint32_t range_count) {
    const float span = span_of(&world->targets, targets);
    if (sqrtf(span) + (float)world->rules.radius >= 0x1.fp30F)
        return false;
    const uint32_t *x = world->targets.x + targets.first, *y = world->targets.y + targets.first;
    Offsets offsets = {.origin_x = x[0], .origin_y = y[0]};
    Leaders leaders[RUN_VECTORS];
#pragma GCC unroll 4
    for (size_t i = 0; i < RUN_VECTORS; i++) {
        offsets.x[i] = wide_signed(wide_load(x + i * LANES) - x[0]);
        offsets.y[i] = wide_signed(wide_load(y + i * LANES) - y[0]);
        leaders[i] = (Leaders){{0}, (Reals){0} + INFINITY, (Reals){0} + INFINITY};
    }
    const uint32_t last_run = world->foragers.count - RUN_ROWS;
    for (uint32_t i = 0; i < range_count; i++)
        for (uint32_t row = ranges[i].first; row < ranges[i].end; row += RUN_ROWS)
            meet_run(&offsets, &world->foragers, row < last_run ? row : last_run, leaders);

    for (uint32_t i = 0; i < targets.end - targets.first; i++) {
        const Leaders *found = &leaders[i / LANES];
        /* Rounding moves a distance d by under 2^-21 of d + sqrt(span), which cannot undo a lead of this
         * much. */
        const bool is_clear =
            found->best[i % LANES] * (1 + 0x1p-12F) + span * 0x1p-26F < found->second[i % LANES];
        if (!is_clear || !match_in_run(world, targets.first + i, found->row[i % LANES]))
            match_plainly(world, targets.first + i, ranges, range_count);
    }
    return true;
}

#endif
