#include "base/pool.h"

#include "base/error.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct PoolBlock {
    PoolBlock *older;
    PoolBlock *newer;
    size_t capacity;
    alignas(max_align_t) unsigned char bytes[];
};

static _Noreturn void out_of_memory(void) {
    fputs("simsweep: out of memory\n", stderr);
    exit(STATUS_BROKEN);
}

static size_t byte_count(size_t count, size_t item_size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, item_size, &bytes) || bytes > SIZE_MAX / 4)
        out_of_memory();
    return bytes;
}

void *pool_alloc(Pool *pool, size_t count, size_t item_size) {
    const size_t capacity = byte_count(count, item_size);
    PoolBlock *block = calloc(1, sizeof *block + capacity);
    if (!block)
        out_of_memory();
    block->capacity = capacity;
    block->older = pool->newest;
    if (block->older)
        block->older->newer = block;
    pool->newest = block;
    return block->bytes;
}

static PoolBlock *enlarge(Pool *pool, PoolBlock *old, size_t capacity) {
    PoolBlock *block = realloc(old, sizeof *block + capacity);
    if (!block)
        out_of_memory();
    block->capacity = capacity;
    if (block->older)
        block->older->newer = block;
    if (block->newer)
        block->newer->older = block;
    else
        pool->newest = block;
    return block;
}

void *pool_grow(Pool *pool, void *items, size_t count, size_t item_size) {
    if (!items)
        return pool_alloc(pool, count + 1, item_size);
    PoolBlock *block = (PoolBlock *)((unsigned char *)items - offsetof(PoolBlock, bytes));
    const size_t needed = byte_count(count + 1, item_size);
    if (needed > block->capacity)
        block = enlarge(pool, block, needed + needed / 2);
    memset(block->bytes + needed - item_size, 0, item_size);
    return block->bytes;
}

char *pool_copy_n(Pool *pool, const char *text, size_t length) {
    return memcpy(pool_alloc(pool, length + 1, 1), text, length);
}

char *pool_copy(Pool *pool, const char *text) {
    return pool_copy_n(pool, text, strlen(text));
}

char *pool_format(Pool *pool, const char *format, ...) {
    char *formatted;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&formatted, format, arguments);
    va_end(arguments);
    if (length < 0)
        out_of_memory();
    char *text = pool_copy_n(pool, formatted, (size_t)length);
    free(formatted);
    return text;
}

void pool_free(Pool *pool) {
    while (pool->newest) {
        PoolBlock *block = pool->newest;
        pool->newest = block->older;
        free(block);
    }
}
