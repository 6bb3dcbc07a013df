/* Each thread owns a band of squares: it counts and then moves the rows that belong there, so no
 * counter is shared and none is copied for each thread. */
#include "search/sort.h"

#include "world/random.h"

#include <string.h>

enum { ROWS_A_LINE = 16 };

typedef struct {
    Table from, to;
    const Scratch *scratch;
    uint32_t side, bands;
} Sorting;

KERNEL int64_t find_squares(const Sorting *sorting, uint32_t block) {
    const Range rows = block_rows(block, sorting->from.count);
    const uint32_t *x = sorting->from.x, *y = sorting->from.y, side = sorting->side;
    uint32_t *keys = sorting->scratch->keys;
#pragma omp simd
    for (size_t row = rows.first; row < rows.end; row++)
        keys[row] = scale_to(y[row], side) * side + scale_to(x[row], side);
    sorting->scratch->spans[block] = range_spanned(keys, rows);
    return 0;
}
KERNEL_CLONES(find_squares);

static Range band_squares(const Sorting *sorting, uint32_t band) {
    return range_share(sorting->side * sorting->side, band, sorting->bands);
}

/* The rows of a block, or none if it has nothing for these squares. */
static Range rows_to_visit(const Sorting *sorting, uint32_t block, Range squares) {
    const bool wanted = ranges_overlap(sorting->scratch->spans[block], squares);
    return wanted ? block_rows(block, sorting->from.count) : (Range){0, 0};
}

KERNEL void prefetch_counters(const uint32_t *counters, size_t key) {
    prefetch_ahead(counters, key * sizeof *counters);
    prefetch_ahead(counters, (key + ROWS_A_LINE) * sizeof *counters);
}

KERNEL void prefetch_row(const Table *table, size_t row) {
    const size_t offset = row * sizeof(uint32_t);
    prefetch_ahead(table->x, offset);
    prefetch_ahead(table->y, offset);
    prefetch_ahead(table->id, offset);
    if (table->energy) {
        prefetch_ahead(table->energy, offset);
        prefetch_ahead(table->size, offset);
    }
}

static int64_t count_band(void *context, uint32_t band) {
    const Sorting *sorting = context;
    const Range squares = band_squares(sorting, band);
    const uint32_t *keys = sorting->scratch->keys;
    uint32_t *counts = sorting->scratch->square_start + 1, total = 0;
    memset(counts + squares.first, 0, (squares.end - squares.first) * sizeof *counts);
    for (uint32_t block = 0; block < block_count(sorting->from.count); block++) {
        const Range rows = rows_to_visit(sorting, block, squares);
        for (size_t row = rows.first; row < rows.end; row++) {
            if (row % ROWS_A_LINE == 0)
                prefetch_counters(counts, keys[row]);
            if (range_holds(squares, keys[row])) {
                counts[keys[row]]++;
                total++;
            }
        }
    }
    sorting->scratch->band_start[band] = total;
    return 0;
}

/* Each cursor ends where the next square starts, which is why they lie one place up. */
KERNEL int64_t move_band(const Sorting *sorting, uint32_t band) {
    const Table from = sorting->from, to = sorting->to;
    const Range squares = band_squares(sorting, band);
    const uint32_t *keys = sorting->scratch->keys;
    uint32_t *cursors = sorting->scratch->square_start + 1;
    counts_to_starts(cursors, squares, sorting->scratch->band_start[band]);
    for (uint32_t block = 0; block < block_count(from.count); block++) {
        const Range rows = rows_to_visit(sorting, block, squares);
        for (size_t row = rows.first; row < rows.end; row++) {
            if (row % ROWS_A_LINE == 0) {
                prefetch_row(&to, row);
                prefetch_counters(cursors, keys[row]);
            }
            if (!range_holds(squares, keys[row]))
                continue;
            table_copy_row(to, cursors[keys[row]]++, from, row);
        }
    }
    return 0;
}
KERNEL_CLONES(move_band);

void sort_table(World *world, Table *table, Table *spare, uint32_t side) {
    const uint32_t threads = world->rules.threads;
    Sorting sorting = {*table, *spare, &world->scratch, side, threads};
    parallel_sum(threads, block_count(table->count), find_squares_clones[world->rules.vectors], &sorting);
    parallel_sum(threads, sorting.bands, count_band, &sorting);
    counts_to_starts(world->scratch.band_start, (Range){0, sorting.bands}, 0);
    parallel_sum(threads, sorting.bands, move_band_clones[world->rules.vectors], &sorting);
    spare->count = table->count;
    table_swap(table, spare);
}

uint32_t sort_grid_side(const Rules *rules) {
    return rules->search == SEARCH_ADAPTIVE ? rules->patches : rules->cells;
}

void sort_tables(World *world) {
    Scratch *scratch = &world->scratch;
    if (world->rules.search == SEARCH_BRUTE)
        return;
    const uint32_t side = sort_grid_side(&world->rules);
    if (!world->targets_sorted) {
        sort_table(world, &world->targets, &scratch->targets, side);
        for (size_t strip = 0; strip <= side; strip++)
            scratch->strip_start[strip] = scratch->square_start[strip * side];
        world->targets_sorted = true;
    }
    sort_table(world, &world->foragers, &scratch->foragers, side);
}
