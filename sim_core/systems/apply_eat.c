/* Each forager eats the nearest of the targets that found it, ties to the lower id. The meals share
 * the season's harvest. A thread owns a band of foragers, so claims need no lock. */
#include "systems/systems.h"

#include <string.h>

enum { RICHEST_MEAL = 64 * FULL_ENERGY };

#define NO_CLAIM UINT64_MAX

typedef struct {
    const World *world;
    int32_t meal;
} Feeding;

KERNEL int64_t survey(const World *world, uint32_t block) {
    const Range rows = block_rows(block, world->targets.count);
    world->scratch.spans[block] = range_spanned(world->scratch.nearest, rows);
    memset(world->scratch.eaten + rows.first, 0, rows.end - rows.first);
    return 0;
}
KERNEL_CLONES(survey);

/* Whether a target found anyone is a coin toss, so this lists them without a branch. */
static size_t rows_in_range(const uint32_t *values, Range rows, Range range, uint32_t *list) {
    size_t count = 0;
#pragma GCC unroll 4
    for (size_t row = rows.first; row < rows.end; row++) {
        list[count] = (uint32_t)row;
        count += range_holds(range, values[row]);
    }
    return count;
}

/* The bits of a positive float sort as its value does, so the least claim is the nearest. */
static void stake_claims(const World *world, Range targets, Range band) {
    const uint32_t *nearest = world->scratch.nearest, *id = world->targets.id;
    const float *distances = world->scratch.distance;
    uint64_t *claims = world->scratch.claims;
    uint32_t claimants[BLOCK_ROWS];
    const size_t count = rows_in_range(nearest, targets, band, claimants);
    for (size_t i = 0; i < count; i++) {
        const size_t target = claimants[i];
        uint32_t distance;
        memcpy(&distance, &distances[target], sizeof distance);
        uint64_t *slot = claims + nearest[target];
        prefetch_ahead(slot, 0);
        const uint64_t held = *slot, claim = (uint64_t)distance << 32 | target;
        if (__builtin_expect(held >> 32 == distance, false))
            *slot = id[target] < id[(uint32_t)held] ? claim : held;
        else
            *slot = claim < held ? claim : held;
    }
}

static int64_t settle_band(void *context, uint32_t part) {
    const World *world = context;
    const Range band = range_share(world->foragers.count, part, world->rules.threads);
    uint64_t *claims = world->scratch.claims;
    memset(claims + band.first, 0xff, (band.end - band.first) * sizeof *claims);
    for (uint32_t block = 0; block < block_count(world->targets.count); block++) {
        if (ranges_overlap(world->scratch.spans[block], band))
            stake_claims(world, block_rows(block, world->targets.count), band);
    }
    int64_t meals = 0;
    uint8_t *eaten = world->scratch.eaten, nothing;
    for (size_t row = band.first; row < band.end; row++) {
        const uint64_t claim = claims[row];
        *(claim == NO_CLAIM ? &nothing : eaten + (uint32_t)claim) = 1;
        meals += claim != NO_CLAIM;
    }
    return meals;
}

KERNEL int64_t feed(const Feeding *feeding, uint32_t block) {
    const Range rows = block_rows(block, feeding->world->foragers.count);
    const uint64_t *claims = feeding->world->scratch.claims;
    int32_t *energy = feeding->world->foragers.energy;
    const int32_t meal = feeding->meal;
#pragma omp simd
    for (size_t row = rows.first; row < rows.end; row++)
        energy[row] += (uint32_t)claims[row] == NO_ROW ? 0 : meal;
    return 0;
}
KERNEL_CLONES(feed);

static EcoStatus run(World *world, EcoError *error) {
    (void)error;
    const Rules *rules = &world->rules;
    parallel_sum(rules->threads, block_count(world->targets.count), survey_clones[rules->vectors], world);
    const int64_t meals = parallel_sum(rules->threads, rules->threads, settle_band, world);
    if (meals == 0)
        return ECO_OK;
    const int64_t share = 1 + world->season.harvest / meals;
    Feeding feeding = {world, share < RICHEST_MEAL ? (int32_t)share : RICHEST_MEAL};
    parallel_sum(rules->threads, block_count(world->foragers.count), feed_clones[rules->vectors], &feeding);
    world->tally.meals = (uint32_t)meals;
    world->tally.fed += meals * feeding.meal;
    return ECO_OK;
}

const System apply_eat = {"apply_eat", .reads = DATA_SEASON | DATA_MATCHES,
                          .writes = DATA_ENERGY | DATA_MEALS, .run = run};
