/* Allocations that are freed together. A zeroed Pool is empty. Nothing here returns NULL: the driver's own
 * data is small and bounded, so running out of memory ends the process with status 3. */
#ifndef SIMSWEEP_BASE_POOL_H
#define SIMSWEEP_BASE_POOL_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct PoolBlock PoolBlock;

typedef struct {
    PoolBlock *newest;
} Pool;

/* Zeroed memory for count items. */
__attribute__((returns_nonnull)) void *pool_alloc(Pool *pool, size_t count, size_t item_size);

/* Points `item` at each item in turn. An empty list is often NULL, to which C lets nothing be added. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot have them
#define FOR_EACH(Type, item, items, count)                                                                   \
    for (Type *item = (items); (count) > 0 && item < (items) + (count); item++)
// NOLINTEND(bugprone-macro-parentheses)

/* Makes room for item number `count` in `items`, which is NULL or came from this pool, and zeroes it. */
__attribute__((returns_nonnull)) void *pool_grow(Pool *pool, void *items, size_t count, size_t item_size);

/* Appends a zeroed item and gives its address. Earlier addresses into the array become invalid. */
#define POOL_APPEND(pool, items, count)                                                                      \
    ((items) = pool_grow(pool, items, count, sizeof(__typeof__(*(items)))), &(items)[(count)++])

__attribute__((returns_nonnull)) char *pool_copy(Pool *pool, const char *text);
__attribute__((returns_nonnull)) char *pool_copy_n(Pool *pool, const char *text, size_t length);
__attribute__((returns_nonnull, format(printf, 2, 3))) char *pool_format(Pool *pool, const char *format, ...);

/* Frees everything and leaves the pool empty. */
void pool_free(Pool *pool);

#endif
