#include "world/world.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A sum, because the order of the rows depends on the search. */
static uint64_t hash_table(const Table *table) {
    uint64_t sum = 0;
    for (uint32_t row = 0; row < table->count; row++) {
        const uint64_t place[] = {(uint64_t)table->x[row] << 32 | table->y[row], table->id[row]};
        const uint64_t body =
            table->energy ? (uint64_t)(uint32_t)table->energy[row] << 32 | (uint32_t)table->size[row] : 0;
        sum += XXH3_64bits_withSeed(place, sizeof place, body);
    }
    return sum;
}

uint64_t world_hash(const World *world) {
    const uint64_t parts[] = {
        hash_table(&world->foragers), hash_table(&world->targets), world->tick,        world->next_forager_id,
        world->next_target_id,        world->step_microseconds,    world->rate_percent};
    return XXH3_64bits(parts, sizeof parts);
}
