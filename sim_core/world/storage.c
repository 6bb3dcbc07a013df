/* Every column is carved from one allocation, so that it can lie on huge pages. */
#include "search/sort.h"
#include "search/tree.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#endif

enum { CACHE_LINE = 64, PAGE = 4096, HUGE_PAGE = 2 << 20, MOST_ROWS = INT32_MAX };

/* Each column starts five lines further into a page than the last, so that equal rows of different
 * columns do not compete for one cache set. */
enum { STAGGER = 5 * CACHE_LINE };

/* What a column has an element for. */
typedef enum { FORAGER, TARGET, EITHER, BLOCK, SQUARE, STRIP, THREAD, NODE, EXTENT_COUNT } Extent;

typedef struct {
    char *memory; /* NULL while only measuring */
    size_t used, columns;
    size_t before[EXTENT_COUNT], after[EXTENT_COUNT];
} Carver;

static size_t round_up(size_t bytes, size_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

static void count_elements(const Rules *rules, uint32_t foragers, uint32_t targets, size_t *elements) {
    const uint32_t rows = foragers > targets ? foragers : targets;
    const size_t side = sort_grid_side(rules);
    elements[FORAGER] = foragers + COLUMN_PADDING;
    elements[TARGET] = targets + COLUMN_PADDING;
    elements[EITHER] = rows;
    elements[BLOCK] = block_count(rows);
    elements[SQUARE] = side * side + 1;
    elements[STRIP] = side + 1;
    elements[THREAD] = rules->threads;
    elements[NODE] = rules->search == SEARCH_ADAPTIVE ? tree_node_count(foragers) : 0;
}

static void *carve(Carver *carver, void *old, Extent extent, size_t element_bytes) {
    const size_t start = carver->used + carver->columns++ * STAGGER % PAGE;
    const size_t end = start + carver->after[extent] * element_bytes;
    carver->used = round_up(end + CACHE_LINE, PAGE);
    if (!carver->memory)
        return old;
    ASAN_POISON_MEMORY_REGION(carver->memory + end, carver->used - end);
    if (old)
        memcpy(carver->memory + start, old, carver->before[extent] * element_bytes);
    return carver->memory + start;
}

#define CARVE(column, extent) ((column) = carve(carver, column, extent, sizeof *(column)))

static void carve_table(Carver *carver, Table *table, Extent extent) {
    CARVE(table->x, extent);
    CARVE(table->y, extent);
    CARVE(table->id, extent);
    if (extent == FORAGER) {
        CARVE(table->energy, extent);
        CARVE(table->size, extent);
    }
}

static void carve_world(Carver *carver, World *world) {
    Scratch *scratch = &world->scratch;
    carver->used = carver->columns = 0;
    carve_table(carver, &world->foragers, FORAGER);
    carve_table(carver, &scratch->foragers, FORAGER);
    carve_table(carver, &world->targets, TARGET);
    carve_table(carver, &scratch->targets, TARGET);
    CARVE(scratch->keys, EITHER);
    CARVE(scratch->spans, BLOCK);
    CARVE(scratch->square_start, SQUARE);
    CARVE(scratch->strip_start, STRIP);
    CARVE(scratch->band_start, THREAD);
    CARVE(scratch->tree, NODE);
    CARVE(scratch->nearest, TARGET);
    CARVE(scratch->distance, TARGET);
    CARVE(scratch->eaten, TARGET);
    CARVE(scratch->claims, FORAGER);
    CARVE(scratch->parents, FORAGER);
    CARVE(scratch->dead, FORAGER);
    CARVE(scratch->changes, BLOCK);
    CARVE(scratch->newborn[0], FORAGER);
    CARVE(scratch->newborn[1], FORAGER);
    carver->used += PREFETCH_BYTES;
}

/* Zeroed by writing, so that no page fault is left for a tick. */
static void *allocate_touched(size_t bytes) {
    const size_t alignment = bytes >= 2 * HUGE_PAGE ? HUGE_PAGE : PAGE;
    void *memory = NULL;
    if (posix_memalign(&memory, alignment, bytes) != 0)
        return NULL;
    if (alignment == HUGE_PAGE)
        madvise(memory, bytes, MADV_HUGEPAGE); /* only advice: small pages work too */
    return memset(memory, 0, bytes);
}

/* A quarter to spare: as far as a population strays from what was asked. */
static uint32_t capacity_for(uint64_t rows, uint32_t capacity) {
    return rows <= capacity ? capacity : (uint32_t)(rows + rows / 4 + 64);
}

EcoStatus world_reserve(World *world, uint64_t foragers, uint64_t targets, EcoError *error) {
    if (foragers <= world->forager_capacity && targets <= world->target_capacity)
        return ECO_OK;
    if (foragers > MOST_ROWS || targets > MOST_ROWS)
        return eco_fail(error, ECO_OUT_OF_MEMORY, "a table holds at most %d rows", MOST_ROWS);
    const uint32_t forager_capacity = capacity_for(foragers, world->forager_capacity);
    const uint32_t target_capacity = capacity_for(targets, world->target_capacity);

    Carver carver = {0};
    count_elements(&world->rules, world->forager_capacity, world->target_capacity, carver.before);
    count_elements(&world->rules, forager_capacity, target_capacity, carver.after);
    carve_world(&carver, world);
    carver.memory = allocate_touched(carver.used);
    if (!carver.memory)
        return eco_fail(error, ECO_OUT_OF_MEMORY, "out of memory: the world needs %zu MB",
                        carver.used / 1000000);
    carve_world(&carver, world);

    free(world->memory);
    world->memory = carver.memory;
    world->memory_bytes = carver.used;
    world->forager_capacity = forager_capacity;
    world->target_capacity = target_capacity;
    return ECO_OK;
}
