/* Struct-of-arrays tables, and the blocks of rows in which they are worked on. */
#ifndef ECO_TABLE_H
#define ECO_TABLE_H

#include "world/parallel.h"

#include <stddef.h>

/* A coordinate is a fraction of the world's side in 2^-32ths, so the torus wraps by overflow.
 * The order of the rows is not part of the state: a search sorts them as it likes. */
typedef struct {
    uint32_t count;
    uint32_t *x, *y, *id;
    int32_t *energy, *size; /* NULL for targets */
} Table;

#define NO_ROW UINT32_MAX

/* A column can be read, but means nothing, for COLUMN_PADDING rows past its capacity. */
enum { BLOCK_ROWS = 2048, COLUMN_PADDING = 64 };

typedef struct {
    uint32_t first, end;
} Range;

static inline uint32_t block_count(uint32_t rows) {
    return (rows + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

static inline Range block_rows(uint32_t block, uint32_t rows) {
    const uint32_t first = block * BLOCK_ROWS;
    return (Range){first, rows - first < BLOCK_ROWS ? rows : first + BLOCK_ROWS};
}

/* One of `parts` nearly equal shares of the numbers below count. */
static inline Range range_share(uint32_t count, uint32_t part, uint32_t parts) {
    return (Range){(uint32_t)((uint64_t)count * part / parts),
                   (uint32_t)((uint64_t)count * (part + 1) / parts)};
}

static inline bool range_holds(Range range, uint32_t value) {
    return value - range.first < range.end - range.first;
}

static inline bool ranges_overlap(Range a, Range b) {
    return a.first < b.end && b.first < a.end;
}

/* The smallest range that holds all of some rows' values, NO_ROW apart. Tables are nearly sorted,
 * so a thread that owns a range of values can skip most blocks by this alone. */
KERNEL Range range_spanned(const uint32_t *values, Range rows) {
    uint32_t first = NO_ROW, end = 0;
#pragma omp simd reduction(min : first) reduction(max : end)
    for (uint64_t row = rows.first; row < rows.end; row++) {
        const uint32_t value = values[row], next = value + 1;
        first = value < first ? value : first;
        end = next > end ? next : end;
    }
    return (Range){first, end};
}

/* Lists the rows whose value is between two inclusive bounds, and counts them. Few are expected. */
KERNEL uint32_t rows_between(const int32_t *values, Range rows, int32_t low, int32_t high, uint32_t *list) {
    uint32_t count = 0;
    for (uint32_t first = rows.first; first < rows.end; first += 32) {
        const int32_t *group = values + first;
        uint32_t bits = 0;
#pragma omp simd reduction(| : bits)
        for (uint32_t bit = 0; bit < 32; bit++)
            bits |= (uint32_t)(group[bit] >= low && group[bit] <= high) << bit;
        if (rows.end - first < 32)
            bits &= (1U << (rows.end - first)) - 1;
        for (; bits; bits &= bits - 1)
            list[count++] = first + (uint32_t)__builtin_ctz(bits);
    }
    return count;
}

/* Writes that are only nearly in order defeat the processor's own prefetching. This asks for the
 * line that such a loop will reach soon. The arena ends with that many bytes to spare. */
enum { PREFETCH_BYTES = 16384 };

KERNEL void prefetch_ahead(const void *column, size_t offset) {
    __builtin_prefetch((const char *)column + offset + PREFETCH_BYTES, 1);
}

#if __GNUC__ >= 10 || defined(__clang__)
#define HAS_OPENMP_SCAN 1
#else
#define HAS_OPENMP_SCAN 0
#endif

/* Replaces each count with start plus the counts before it. */
KERNEL void counts_to_starts(uint32_t *counts, Range range, uint32_t start) {
#if HAS_OPENMP_SCAN
#pragma omp simd reduction(inscan, + : start)
#endif
    for (size_t i = range.first; i < range.end; i++) {
        start += counts[i];
#if HAS_OPENMP_SCAN
#pragma omp scan inclusive(start)
#endif
        counts[i] = start - counts[i];
    }
}

KERNEL void table_copy_row(Table to, size_t place, Table from, size_t row) {
    to.x[place] = from.x[row];
    to.y[place] = from.y[row];
    to.id[place] = from.id[row];
    if (from.energy) {
        to.energy[place] = from.energy[row];
        to.size[place] = from.size[row];
    }
}

static inline void table_swap(Table *a, Table *b) {
    const Table kept = *a;
    *a = *b;
    *b = kept;
}

#endif
