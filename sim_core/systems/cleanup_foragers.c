/* Survivors keep their order and children follow their parents' block, so the table stays nearly
 * sorted for the next search. */
#include "systems/cleanup.h"

#include <string.h>

/* Returns the place after the copies. */
static uint32_t copy_rows(const Table *to, uint32_t place, const Table *from, uint32_t row, uint32_t count) {
    const size_t bytes = count * sizeof(uint32_t);
    memcpy(to->x + place, from->x + row, bytes);
    memcpy(to->y + place, from->y + row, bytes);
    memcpy(to->id + place, from->id + row, bytes);
    memcpy(to->energy + place, from->energy + row, bytes);
    memcpy(to->size + place, from->size + row, bytes);
    return place + count;
}

static int64_t rebuild_block(void *context, uint32_t block) {
    const World *world = context;
    const Scratch *scratch = &world->scratch;
    const Table from = world->foragers, to = scratch->foragers;
    const BlockChanges changes = scratch->changes[block];
    const Range rows = block_rows(block, from.count);
    uint32_t place = changes.destination, row = rows.first;
    for (uint32_t i = 0; i <= changes.deaths; i++) {
        const uint32_t end = i < changes.deaths ? scratch->dead[rows.first + i] : rows.end;
        place = copy_rows(&to, place, &from, row, end - row);
        row = end + 1;
    }
    for (uint32_t i = 0; i < changes.births; i++) {
        const uint32_t parent = scratch->parents[rows.first + i];
        scratch->newborn[0][changes.earlier_births + i] = (uint64_t)from.id[parent] << 32 | place;
        place = copy_rows(&to, place, &from, parent, 1);
    }
    return 0;
}

/* One pass of a radix sort. */
static void sort_by_byte(const uint64_t *from, uint64_t *to, uint32_t count, unsigned shift) {
    uint32_t cursors[256] = {0};
    for (uint32_t i = 0; i < count; i++)
        cursors[from[i] >> shift & 0xff]++;
    counts_to_starts(cursors, (Range){0, 256}, 0);
    for (uint32_t i = 0; i < count; i++)
        to[cursors[from[i] >> shift & 0xff]++] = from[i];
}

/* In order of the parents' ids, since the order of their rows depends on the search. */
static void number_children(World *world) {
    uint64_t *const *newborn = world->scratch.newborn;
    const uint32_t births = world->tally.births;
    unsigned pass = 0;
    for (uint32_t rest = world->next_forager_id; rest > 0 && births > 1; rest >>= 8, pass++)
        sort_by_byte(newborn[pass % 2], newborn[(pass + 1) % 2], births, 32 + 8 * pass);
    for (uint32_t i = 0; i < births; i++)
        world->foragers.id[(uint32_t)newborn[pass % 2][i]] = world->next_forager_id + i;
    world->next_forager_id += births;
}

void cleanup_foragers(World *world) {
    parallel_sum(world->rules.threads, block_count(world->foragers.count), rebuild_block, world);
    world->scratch.foragers.count = world->foragers.count + world->tally.births - world->tally.deaths;
    table_swap(&world->foragers, &world->scratch.foragers);
    number_children(world);
}
